name: memory-backlog
description: Files an issue for each merged feedback memory, or checks a pull request's mirrors and guards.

inputs:
  args:
    description: >-
      The command and its options, split at white space with no quoting. The token and the settings go in the
      step's env.
    default: tick --clone

# Values reach the scripts through env. An expression inside a script would be run as code.
# On a self-hosted runner Python finds its shared library only through LD_LIBRARY_PATH. setup-python is told to leave
# the job's environment alone, so each script sets that itself.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: "3.13"
        update-environment: false # the job's later steps keep their own Python

    - name: Install memory-backlog
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        UV_VERSION: 0.13.15
      # Python and uv read modules and settings from the current folder, and the workspace may hold a pull request.
      run: |
        cd "$GITHUB_ACTION_PATH"
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        "$PYTHON" -m venv "$RUNNER_TEMP/memory-backlog-uv"
        "$RUNNER_TEMP/memory-backlog-uv/bin/pip" install --quiet --disable-pip-version-check "uv==$UV_VERSION"
        UV_PROJECT_ENVIRONMENT="$RUNNER_TEMP/memory-backlog" "$RUNNER_TEMP/memory-backlog-uv/bin/uv" sync \
          --quiet --frozen --no-dev --no-editable --no-cache --python "$PYTHON"

    - name: Run memory-backlog
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        PYTHON: ${{ steps.python.outputs.python-path }}
      # With exec, the signal that cancels a job reaches the tick, which then records what it has filed.
      run: |
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        read -ra args <<< "${ARGS//$'\n'/ }"
        exec "$RUNNER_TEMP/memory-backlog/bin/memory-backlog" "${args[@]}"
