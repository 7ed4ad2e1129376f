runtime:
  name: nodejs
  options:
    # Without this, every runner that downloads the pack installs its development tools too.
    production: true
