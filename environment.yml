name: stylo
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - spacy-model-en_core_web_sm
  - pip:
      - --constraint constraints.txt
      - --editable .
