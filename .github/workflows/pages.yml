name: pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write  # to push gh-pages; Colab opens notebooks from a branch, not from a site

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      STYLO_CACHE: ${{ github.workspace }}/.stylo_cache
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - name: Keep the corpora, to spare their publishers
        uses: actions/cache@v4
        with:
          path: .stylo_cache
          key: corpora-${{ hashFiles('data/corpora/*.toml') }}
          restore-keys: corpora-
      - run: uv run stylo book --real --strict
      - run: uv run pytest -m browser tests/browser
      - name: Publish
        if: github.ref == 'refs/heads/main'
        env:
          GIT_COMMITTER_NAME: github-actions[bot]
          GIT_COMMITTER_EMAIL: github-actions[bot]@users.noreply.github.com
        run: uvx ghp-import --no-jekyll --no-history --push --force _build/html
