title: "Stylo: who wrote this?"
author: The Stylo authors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", "**/.ipynb_checkpoints", _build, data, dist, stylo_utils, tests]
execute:
  execute_notebooks: cache  # `stylo book` puts the cache in a folder named after the code and data
  timeout: 600
  stderr_output: warn  # and a warning fails the build
parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]
sphinx:
  extra_extensions: [sphinx_exercise, sphinx-mathjax-offline]
  config:
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    html_static_path: [book/_static]
    html_css_files: [stylo.css]
    html_theme_options:
      navbar_persistent: []  # or the search bar shows twice
      home_page_in_toc: true
      use_download_button: true
