name: Publish the handbook

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install pyrules
        run: |
          if ! grep -qE '^[[:space:]]*[^#[:space:]]' .github/requirements.txt; then
            echo "::error::Say in .github/requirements.txt where to install pyrules from."
            exit 1
          fi
          pip install -r .github/requirements.txt
      - name: Build
        run: mkdocs build --strict
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
          # A fork is a DM's handbook. To publish these from one, set its variable DEVELOPER_PAGES to "show".
          PYRULES_DEVELOPER_PAGES: ${{ vars.DEVELOPER_PAGES || github.event.repository.fork && 'hide' || 'show' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
