# The course for conda and Binder. Keep the list in step with pyproject.toml; a test checks it.
name: bootstrap-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13 # Binder reads only an exact version
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8.4
  - nbclient>=0.10
  - numpy>=2.0.2
  - openpyxl>=3.1
  - pandas>=2.2.3
  - pillow>=10.2
  - pooch>=1.8
  - pyreadstat>=1.3
  - scipy>=1.14.1
  - tqdm>=4.66
  - xlrd>=2.0.1
  - pip
  - pip:
      - . # the course
