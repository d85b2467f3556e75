format: jb-book
root: book/index
parts:
  - caption: I. Did they write it?
    chapters:
      - glob: notebooks/0*
      - glob: notebooks/1[0-2]*
  - caption: II. Who wrote it?
    chapters:
      - glob: notebooks/1[3-6]*
  - caption: III. Self and non-self
    chapters:
      - glob: notebooks/1[7-9]*
  - caption: Beside the chapters
    chapters:
      - file: book/explore
      - file: book/ethics
      - file: book/teaching
      - file: book/data
      - file: book/glossary
      - file: book/references
  - caption: Manual
    chapters:
      - file: book/running
      - glob: book/reference/*
      - file: book/api
      - file: book/speed
      - file: book/contributing
