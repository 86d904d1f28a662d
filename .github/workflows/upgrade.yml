name: Take the latest release

on:
  workflow_dispatch:
    inputs:
      source:
        description: The address of the repository to take it from. In a fork, leave this empty.
        type: string

permissions:
  contents: write
  actions: write

concurrency:
  group: upgrade

jobs:
  upgrade:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - name: Fetch the release
        id: release
        env:
          SOURCE: ${{ inputs.source }}
          GH_TOKEN: ${{ github.token }}
        run: |
          SOURCE="${SOURCE:-$(gh api "repos/$GITHUB_REPOSITORY" --jq '.parent.clone_url // ""')}"
          if [ -z "$SOURCE" ]; then
            echo "::error::This is not a fork. Run this again, and give the address of the repository that it came from."
            exit 1
          fi
          git fetch --no-tags -- "$SOURCE" HEAD
          release="$(git rev-parse FETCH_HEAD)"
          if git merge-base --is-ancestor "$release" HEAD; then
            echo "You already have the latest release." >> "$GITHUB_STEP_SUMMARY"
          else
            echo "commit=$release" >> "$GITHUB_OUTPUT"
          fi
      - name: Upgrade
        if: steps.release.outputs.commit
        env:
          RELEASE: ${{ steps.release.outputs.commit }}
        run: |
          git worktree add --detach "$RUNNER_TEMP/release" "$RELEASE"
          pip install "$RUNNER_TEMP/release"
          # GitHub lets no workflow change another.
          options=(--keep .github/workflows)
          if forked="$(git merge-base HEAD "$RELEASE")"; then
            git worktree add --detach "$RUNNER_TEMP/forked" "$forked"
            options+=(--made-from "$RUNNER_TEMP/forked")
          fi
          report="$(pyrules upgrade . "${options[@]}")"
          printf '~~~\n%s\n~~~\n' "$report" | tee -a "$GITHUB_STEP_SUMMARY"
          git add --all
      - name: Check that it still builds
        if: steps.release.outputs.commit
        run: mkdocs build --strict
        env:
          SITE_URL: https://example.com/
          PYRULES_DEVELOPER_PAGES: hide
      - name: Save and publish
        if: steps.release.outputs.commit
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if ! git diff --cached --quiet; then
            git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
              commit --message "Take the latest release"
            git push
            # A workflow's own push starts no other.
            gh workflow run pages.yml --repo "$GITHUB_REPOSITORY" --ref "$GITHUB_REF_NAME"
          fi
