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
  - caption: Manual
    chapters:
      - glob: book/reference/*
