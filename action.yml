name: velahome verify
description: Verifies velahome evidence, annotates the findings and writes a job summary.
branding:
  icon: check-circle
  color: green
inputs:
  paths:
    description: Folders or zips of evidence, one on each line. A line may be a pattern with `*`.
    default: demo/logs
  scenarios:
    description: Scenario files that each entry must have run, one path or pattern on each line.
    default: ""
  key:
    description: The file of an Ed25519 public key, with which each entry must be signed.
    default: ""
  require:
    description: Targets, `live` or providers that each entry must show, one on each line.
    default: ""
  rerun:
    description: With `true`, each bundle is also played again and compared.
    default: "false"
  python:
    description: The Python program to install velahome with. It needs version 3.10 or later.
    default: python3
outputs:
  passed:
    description: "`true` if every entry passed, and otherwise `false`."
    value: ${{ steps.verify.outputs.passed }}
  entries:
    description: How many entries were checked.
    value: ${{ steps.verify.outputs.entries }}
  failed:
    description: How many entries did not pass.
    value: ${{ steps.verify.outputs.failed }}
  errors:
    description: How many findings are errors.
    value: ${{ steps.verify.outputs.errors }}
  warnings:
    description: How many findings are warnings.
    value: ${{ steps.verify.outputs.warnings }}
runs:
  using: composite
  steps:
    - id: install
      name: Install velahome
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      # With -I, Python imports nothing from the workspace, which may hold an entrant's files.
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/velahome"
        "$RUNNER_TEMP/velahome/bin/python" -I -m pip install --quiet --disable-pip-version-check \
          "${GITHUB_ACTION_PATH}[sign]"
    - id: verify
      name: Verify the evidence
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        SCENARIOS: ${{ inputs.scenarios }}
        KEY: ${{ inputs.key }}
        REQUIRE: ${{ inputs.require }}
        RERUN: ${{ inputs.rerun }}
      run: |
        IFS=$'\r\n' # a list is split at line ends only, and its patterns are then expanded
        options=(--github)
        for scenario in $SCENARIOS; do options+=("--scenario=$scenario"); done
        for demand in $REQUIRE; do options+=("--require=$demand"); done
        if [[ -n $KEY ]]; then options+=("--key=$KEY"); fi
        case $RERUN in
          true) options+=(--rerun) ;;
          false) ;;
          *) echo "::error::The input rerun must be true or false." && exit 2 ;;
        esac
        entries=()
        for path in $PATHS; do entries+=("$path"); done
        if ((${#entries[@]} == 0)); then
          echo "::error::The input paths is empty. Name a folder or a zip." && exit 2
        fi
        # One stream keeps the order of the lines, on which the guard against commands depends.
        "$RUNNER_TEMP/velahome/bin/velahome" verify "${options[@]}" -- "${entries[@]}" 2>&1
