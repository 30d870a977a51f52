"""Which options take a value, for the programs that rules are commonly about.

Without this table the `.` of `git -C . add x` would be an operand, and the `--force` of `git commit -m --force` a flag.

A row for a subcommand, such as "gh pr create", adds to its program's row from that word on. Git is the exception: its
own options end at the subcommand. A name that ends in `?` takes a value only when it is attached, as in `-uno`.
"""

_GIT_LOG = "-n -S -G -L -U? -M? -C? --author --committer --grep --since --until --after --before --max-count --skip"
_GIT_MERGE = "-s -X -S? --strategy --strategy-option"
_GIT_FETCH = "-o -j --depth --deepen --shallow-since --upload-pack --server-option --jobs --filter"
_GH_TEXT = "-t -b -F --title --body --body-file"
_GH_CREATE = f"{_GH_TEXT} -a -l -m -p -T --assignee --label --milestone --project --template"
_GH_EDIT = f"{_GH_TEXT} -m --milestone --add-label --remove-label --add-assignee --remove-assignee"
_GH_LIST = "-a -A -l -s -S -L -t --assignee --author --label --state --search --limit"
_CONTAINER = (
    "-e -v -p -w -u -l -m --env --env-file --volume --publish --workdir --user --label --name --network --entrypoint "
    "--mount --platform --memory --cpus --gpus --restart --hostname --add-host --cap-add --device --pull"
)
_BUILD = "-t -f -o --tag --file --output --build-arg --target --platform --secret --label --cache-from --cache-to"
_COMPOSE = "-f -p --file --project-name --project-directory --profile --env-file --progress --ansi --parallel"
_PIP_INSTALL = (
    "-r -c -e -t -i -f -C --requirement --constraint --editable --target --index-url --extra-index-url --find-links "
    "--prefix --root --platform --python-version --no-binary --only-binary --upgrade-strategy --config-settings"
)
_UV = (
    "-p -w -P --python --directory --project --config-file --cache-dir --color --with --with-editable --from --extra "
    "--with-requirements --group --only-group --no-group --no-extra --package --env-file --index --default-index "
    "--index-url --extra-index-url --find-links --upgrade-package --optional --exclude-newer --resolution --prerelease "
    "--index-strategy --link-mode --python-platform --python-preference --keyring-provider --allow-insecure-host "
    "--reinstall-package --refresh-package --config-setting --constraints --overrides"
)
_NPM = (
    "-w -C -c --workspace --prefix --registry --loglevel --userconfig --cache --tag --package --call --omit --include "
    "--access --otp --scope --location --audit-level --script-shell --node-options"
)
_SHELL = "-o -O --rcfile --init-file"

TAKES_A_VALUE = {
    "git": "-C -c --git-dir --work-tree --namespace --config-env --attr-source",
    "git add": "--chmod --pathspec-from-file",
    "git blame": "-L",
    "git branch": "-u --set-upstream-to --sort --format --points-at",
    "git checkout": "-b -B --orphan --conflict --pathspec-from-file",
    "git cherry-pick": "-m -X -S? --mainline --strategy --strategy-option",
    "git clean": "-e --exclude",
    "git clone": "-b -o -c -j -u --branch --origin --config --depth --jobs --filter --reference --template",
    "git commit": "-m -F -C -c -t -u? -S? --message --file --reuse-message --reedit-message --template --author --date "
    "--trailer --fixup --squash --cleanup --pathspec-from-file",
    "git config": "-f --file --type --default",
    "git diff": "-S -G -O -U? -M? -C? --diff-filter --output",
    "git fetch": _GIT_FETCH,
    "git grep": "-e -f -A -B -C -m --max-depth",
    "git init": "-b --initial-branch --template",
    "git log": _GIT_LOG,
    "git merge": f"{_GIT_MERGE} -m -F --message --file --cleanup --into-name",
    "git notes": "-m -F -C -c --message --file --ref",
    "git pull": f"{_GIT_MERGE} {_GIT_FETCH}",
    "git push": "-o --push-option --repo --receive-pack --exec",
    "git rebase": f"{_GIT_MERGE} -x -C --exec --onto",
    "git restore": "-s --source --conflict --pathspec-from-file",
    "git revert": "-m -X -S? --mainline --strategy --strategy-option",
    "git show": _GIT_LOG,
    "git stash": "-m --message",
    "git switch": "-c -C --create --force-create --orphan --conflict",
    "git tag": "-m -F -u -n? --message --file --local-user --sort --format --trailer",
    "git worktree": "-b -B --reason",
    "gh": "-R -q --repo --hostname --jq --json --template --title --body --body-file",
    "gh api": "-X -f -F -H -p -t --method --raw-field --field --header --preview --input --cache",
    "gh issue close": "-c -r --comment --reason",
    "gh issue comment": _GH_TEXT,
    "gh issue create": _GH_CREATE,
    "gh issue edit": _GH_EDIT,
    "gh issue list": f"{_GH_LIST} -m --milestone",
    "gh pr close": "-c --comment",
    "gh pr comment": _GH_TEXT,
    "gh pr create": f"{_GH_CREATE} -B -H -r --base --head --reviewer --recover",
    "gh pr edit": f"{_GH_EDIT} -B --base --add-reviewer --remove-reviewer",
    "gh pr list": f"{_GH_LIST} -B -H --base --head",
    "gh pr merge": f"{_GH_TEXT} -A --subject --author-email --match-head-commit",
    "gh pr review": _GH_TEXT,
    "gh release": "-t -n -F --notes --notes-file --target",
    "gh repo create": "-d -h -t -p -s -r -g -l --description --homepage --team --source --remote --license",
    "gh run list": "-b -w -L -s -u -e -c --branch --workflow --limit --status --user --event --commit",
    "gh secret": "-b -e -o -a -f --env --org --app --env-file",
    "gh workflow run": "-r -f -F --ref --raw-field --field",
    "npm": _NPM,
    "npx": f"{_NPM} -p",
    "pnpm": "-C -F --dir --filter --filter-prod --registry --reporter --loglevel --store-dir --package --tag "
    "--workspace-concurrency --resume-from --access --otp",
    "yarn": "--cwd --registry --cache-folder --modules-folder --network-timeout --mutex --tag",
    "yarn dlx": "-p --package",
    "bun": "-F -c -e --cwd --filter --config --eval --env-file --registry",
    "bunx": "-p --package",
    "pip": "--python --log --proxy --retries --timeout --trusted-host --cert --client-cert --cache-dir --exists-action "
    "--use-feature --use-deprecated --keyring-provider",
    "pip download": f"{_PIP_INSTALL} -d --dest",
    "pip install": _PIP_INSTALL,
    "pip uninstall": "-r --requirement",
    "pipx": "--spec --python --index-url --pip-args",
    "uv": _UV,
    "uv add": "-r -c --requirements --constraints",
    "uv pip": _PIP_INSTALL,
    "uvx": _UV,
    "poetry": "-C -P -G -E --directory --project --group --extras --with --without --only --source",
    "hatch": "-e -p --env --project",
    "pdm": "-p -G --project --group --venv",
    "pixi": "-e --environment --manifest-path",
    "conda": "-n -p -c --name --prefix --channel --cwd",
    "python": "-m -c -W -X",
    "pytest": "-k -m -n -p -c -o -W -r --maxfail --ignore --deselect --rootdir --tb --durations --junitxml --timeout",
    "coverage": "--source --include --omit --rcfile --data-file --concurrency --context",
    "make": "-C -f -I -o -W -j? -l? -O? --directory --file --makefile --include-dir",
    "cargo": "-p -F -j -Z -C --package --features --jobs --manifest-path --target --target-dir --bin --example --test "
    "--bench --profile --config --color --exclude --registry",
    "go": "-C -o -p -run -skip -bench -count -tags -timeout -ldflags -gcflags -mod -coverprofile -parallel",
    "docker": "-H -c -l --host --context --config --log-level --tlscacert --tlscert --tlskey",
    "docker build": _BUILD,
    "docker buildx": "--builder",
    "docker buildx build": _BUILD,
    "docker compose": _COMPOSE,
    "docker compose exec": _CONTAINER,
    "docker compose run": _CONTAINER,
    "docker container exec": _CONTAINER,
    "docker container run": _CONTAINER,
    "docker create": _CONTAINER,
    "docker exec": _CONTAINER,
    "docker image build": _BUILD,
    "docker run": _CONTAINER,
    "docker-compose": _COMPOSE,
    "kubectl": "-n -s -o -l -c -f -k -v --namespace --server --output --selector --container --filename --kustomize "
    "--context --cluster --user --kubeconfig --as --token --request-timeout --field-selector --image --replicas --type "
    "--as-group --cache-dir --certificate-authority --client-certificate --client-key --grace-period --timeout",
    "kubectl patch": "-p --patch",
    "helm": "-n -f -o --namespace --values --output --kube-context --kubeconfig --set --version --timeout "
    "--kube-apiserver --kube-as-user --kube-token",
    "terraform": "-var -var-file -target -out -state -replace -backend-config -lock-timeout -parallelism",
    "curl": "-X -H -d -o -u -A -F -T -b -c -e -m -w -x --request --header --data --data-raw --data-binary --output "
    "--user --form --json --max-time --retry --url",
    "psql": "-c -d -f -h -p -U -v -o -F --command --dbname --file --host --port --username --set --output",
    "grep": "-e -f -m -A -B -C -d --regexp --file --include --exclude --exclude-dir",
    "find": "-name -iname -path -ipath -regex -type -maxdepth -mindepth -newer -mtime -mmin -size -perm -user -printf",
    # Programs that write files.
    "cp": "-t -S --target-directory --suffix",
    "mkdir": "-m --mode",
    "mv": "-t -S --target-directory --suffix",
    "rm": "",
    "sed": "-e -f -l -i? --expression --file --line-length",
    "touch": "-d -r -t --date --reference",
    # Programs that run others.
    "bash": _SHELL,
    "caffeinate": "-t -w",
    "dash": _SHELL,
    "doas": "-u -C",
    "dotenv": "-e -f -v",
    "env": "-u -C -S --unset --chdir --split-string",
    "exec": "-a",
    "flock": "-w -E -c --timeout --conflict-exit-code --command",
    "ionice": "-c -n -p --class --classdata",
    "ksh": _SHELL,
    "nice": "-n --adjustment",
    "nix-shell": "-A -I --run --command",
    "parallel": "-j -n -N -a -S --jobs --max-args --halt --colsep",
    "runuser": "-u -g --user --group",
    "script": "-c --command",
    "sh": _SHELL,
    "sshpass": "-p -f -d",
    "stdbuf": "-i -o -e --input --output --error",
    "strace": "-e -o -p -s",
    "su": "-c -s -g --command --shell --group",
    "sudo": "-u -g -h -p -r -t -C -D -R -T -U --user --group --host --prompt --chdir --chroot",
    "time": "-f -o --format --output",
    "timeout": "-k -s --kill-after --signal",
    "volta": "--node --npm --pnpm --yarn --env",
    "watch": "-n -d? --interval",
    "xargs": "-a -d -E -I -J -L -n -P -s -e? -i? -l? --arg-file --delimiter --max-args --max-procs --max-chars",
    "xvfb-run": "-n -s -f -e --server-num --server-args",
    "zsh": _SHELL,
}

# Where a short option means something else than in the rest of its program.
TAKES_NO_VALUE = {
    "docker compose logs": "-f",
    "docker compose rm": "-f",
    "docker-compose logs": "-f",
    "docker-compose rm": "-f",
    "kubectl logs": "-f",
}

# In these programs `-name` is one option, and not `-n -a -m -e`.
SINGLE_DASH_NAMES = {"go", "find", "terraform", "java", "gcc", "clang", "ffmpeg", "openssl", "xcodebuild", "sqlite3"}

# These hand the words after `--` to a script, so in `npm test -- --watch` the last one is no file name.
FORWARDS_OPTIONS = {"npm", "npx", "pnpm", "yarn", "bun", "cargo", "uv", "poetry"}

# Programs that take the same options as another, and do the same.
SAME_AS = {
    "dotenv-cli": "dotenv",
    "gmake": "make",
    "gsed": "sed",
    "gtimeout": "timeout",
    "mamba": "conda",
    "micromamba": "conda",
    "podman": "docker",
    "py": "python",
    "pypy": "python",
    "tofu": "terraform",
}


def family(program: str) -> str:
    """The name under which the tables know a program: `python3.12` is `python`."""
    name = program.rstrip("0123456789.") if program.startswith(("py", "pip")) else program
    return SAME_AS.get(name, name)
