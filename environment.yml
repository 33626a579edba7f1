name: adversearch
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - autograd>=1.7
  - beautifulsoup4>=4.13
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - mistune>=3
  - nbclient>=0.10
  - nbformat>=5.9
  - networkx>=3.2
  - numpy>=1.26
  - openpyxl>=3.1
  - pillow>=10
  - pygments>=2.17
  - chess>=1.11
  - segno>=1.6
  - tqdm>=4.66
  - nbval>=0.11
  - pip
  - pip:
      - django-static-mathjax>=3.2.2,<4
      - dukpy>=0.6
      - -e .
