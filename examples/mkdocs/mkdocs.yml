site_name: kubereel in MkDocs
# Instant navigation follows only the links of the sitemap.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
nav:
  - index.md
  - deleting.md
theme:
  name: material
  font: false
  features:
    - navigation.instant
  palette:
    - scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

hooks: [node_modules/kubereel/dist/integrations/mkdocs.py]
