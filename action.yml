name: relay grade
description: Grade the project's tool-calling agent as its relay.yaml says, and put the result in the job's summary.

inputs:
  working-directory:
    description: The folder that holds relay.yaml.
    default: .
  args:
    description: Further arguments of `relay grade`. Quotes work as in a shell, but nothing is expanded.
    default: ""
  relay:
    description: >-
      A binary, wheel, npm package or archive of relay, by its path from the workspace, or a pattern that matches one.
      Without it, relay is the one in the project's .venv or node_modules, or on PATH, or else is built with Go.
    default: ""

outputs:
  status:
    description: relay's exit status. 0 is green, 1 is red, and 2 is bad set-up or a gate that could not see.
    value: ${{ steps.grade.outputs.status }}
  reports:
    description: The folder that holds the files below.
    value: ${{ steps.grade.outputs.reports }}
  markdown:
    description: The summary, as for a comment on a pull request.
    value: ${{ steps.grade.outputs.markdown }}
  html:
    description: The page with the evidence for each verdict. Empty if no scenario was played.
    value: ${{ steps.grade.outputs.html }}
  junit:
    description: The JUnit file. Empty if no scenario was played.
    value: ${{ steps.grade.outputs.junit }}

runs:
  using: composite
  steps:
    - id: grade
      shell: bash
      env:
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_RELAY: ${{ inputs.relay }}
      run: exec bash "$GITHUB_ACTION_PATH/packaging/action.sh"
