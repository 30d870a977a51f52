"""The rows of the options table that hold only the options with a value or a second spelling.

`options.py` explains how a row is written.
"""

_HELP = "-h,--help"
_GIT_LOG = (
    "-n,--max-count= -S= -G= -L= -U,--unified? -M,--find-renames? -C,--find-copies? -p,-u,--patch --author= "
    "--committer= --grep= --since,--after= --until,--before= --skip= -i,--regexp-ignore-case -g,--walk-reflogs"
)
_GH_BODY = "-b,--body= -F,--body-file="
_GH_EDIT = f"{_GH_BODY} -t,--title= -m,--milestone= --add-label= --remove-label= --add-assignee= --remove-assignee="
_GH_CREATE = f"{_GH_EDIT} -a,--assignee= -l,--label= -p,--project= -T,--template= -e,--editor --recover= --attach="
_GH_LIST = "-a,--assignee= -A,--author= -l,--label= -s,--state= -S,--search= -L,--limit= --app="
_GH_FIELDS = "-f,--raw-field= -F,--field="
_CONTAINER = "-d,--detach -e,--env= --env-file= -i,--interactive -t,--tty -T,--no-tty -u,--user= -w,--workdir="
_CONTAINER_RUN = (
    f"{_CONTAINER} -a,--attach= -c,--cpu-shares= -h,--hostname= -l,--label= -m,--memory= -p,--publish= -v,--volume= "
    "-q,--quiet --name= --network,--net= --entrypoint= --mount= --platform= --cpus= --gpus= "
    "--restart= --add-host= --cap-add= --cap-drop= --device= --pull= --pid= --ipc= --dns= --expose= --link= --tmpfs= "
    "--security-opt= --shm-size= --ulimit= --userns= --volumes-from= --group-add= --log-driver= --health-cmd="
)
_PRUNE = "-a,--all -f,--force --filter="
_PIP_FETCH = (
    "-r,--requirement= -c,--constraint= -e,--editable= -i,--index-url= --extra-index-url= -f,--find-links= "
    "--platform= --python-version= --no-binary= --only-binary= -C,--config-settings="
)
_UV = (
    f"{_HELP} -p,--python= -w,--with= --with-editable= --with-requirements= --from= --directory= --project= "
    "--config-file= --cache-dir= -n,--no-cache --color= -q,--quiet -v,--verbose -V,--version --extra= --no-extra= "
    "--group= --only-group= --no-group= --optional= --package= --env-file= --index= --default-index= -i,--index-url= "
    "--extra-index-url= -f,--find-links= -U,--upgrade -P,--upgrade-package= --exclude-newer= --resolution= "
    "--exclude-newer-package= --prerelease= --fork-strategy= --index-strategy= --link-mode= --python-platform= "
    "--python-preference= --keyring-provider= --allow-insecure-host= --reinstall-package= --refresh-package= "
    "--no-build-package= --no-binary-package= --no-build-isolation-package= -C,--config-setting,--config-settings= "
    "-r,--requirement,--requirements= -c,--constraint,--constraints= -b,--build-constraints= --overrides="
)
_NPM = (
    f"{_HELP} -w,--workspace= -C,--prefix= -c,--call= -L,--location= -m,--message= -g,--global -f,--force -a,--all "
    "-S,--save -D,--save-dev -E,--save-exact -O,--save-optional -P,--save-prod -y,--yes -s,--silent -q,--quiet "
    "-l,--long -v,--version --registry= --loglevel= --userconfig= --cache= --tag= --omit= --include= "
    "--access= --otp= --scope= --audit-level= --script-shell= --node-options= --before= --depth= --install-strategy="
)
_SHELL = "-o= -O= --rcfile,--init-file="
_SU = (
    f"{_HELP} -c,--command,--session-command= -s,--shell= -g,--group= -G,--supp-group= -l,--login -V,--version "
    "-m,-p,--preserve-environment -w,--whitelist-environment="
)

PARTIAL_ROWS = {
    "git": f"{_HELP} -C= -c= --git-dir= --work-tree= --namespace= --config-env= --attr-source= -p,--paginate "
    "-P,--no-pager -v,--version",
    "git blame": "-L=",
    "git diff": "-S= -G= -O= -U,--unified? -M,--find-renames? -C,--find-copies? --diff-filter= --output= "
    "--cached,--staged -w,--ignore-all-space",
    "git log": _GIT_LOG,
    "git ls-remote": "-h,-b,--heads,--branches -t,--tags",
    "git notes": "-m,--message= -F,--file= -C,--reuse-message= -c,--reedit-message= -f,--force --ref=",
    "git reflog": "-n,--dry-run",
    "git remote": "-v,--verbose",
    "git remote prune": "-n,--dry-run",
    "git show": _GIT_LOG,
    "git show-ref": "-h,--head",
    "git submodule": "-f,--force -q,--quiet -b,--branch=",
    "git subtree": "-P,--prefix= -m,--message= -b,--branch=",
    "git update-ref": "-m=",
    "git worktree": "-f,--force --reason=",
    "gh": f"{_HELP} -R,--repo= -q,--jq= -t,--template= -w,--web -y,--yes --hostname= --json= --title= --body= "
    "--body-file=",
    "gh api": f"{_GH_FIELDS} -X,--method= -H,--header= -p,--preview= -i,--include --input= --cache=",
    "gh auth": "-h,--hostname= -t,--show-token -s,--scopes= -u,--user= -p,--git-protocol=",
    "gh config": "-h,--host=",
    "gh discussion": f"{_GH_BODY} -t,--title= -c,--category= -l,--label=",
    "gh gist create": "-d,--desc= -f,--filename= -p,--public",
    "gh issue close": "-c,--comment= -r,--reason= --duplicate-of=",
    "gh issue comment": f"{_GH_BODY} -e,--editor",
    "gh issue create": f"{_GH_CREATE} --type= --parent=",
    "gh issue develop": "-b,--base= -c,--checkout -l,--list -n,--name=",
    "gh issue edit": _GH_EDIT,
    "gh issue list": f"{_GH_LIST} -m,--milestone= --mention=",
    "gh issue reopen": "-c,--comment=",
    "gh issue view": "-c,--comments",
    "gh pr checkout": "-b,--branch= -f,--force",
    "gh pr checks": "-i,--interval=",
    "gh pr close": "-c,--comment= -d,--delete-branch",
    "gh pr comment": f"{_GH_BODY} -e,--editor",
    "gh pr create": f"{_GH_CREATE} -B,--base= -H,--head= -r,--reviewer= -d,--draft -f,--fill",
    "gh pr edit": f"{_GH_EDIT} -B,--base= --add-reviewer= --remove-reviewer=",
    "gh pr list": f"{_GH_LIST} -B,--base= -H,--head= -d,--draft",
    "gh pr merge": f"{_GH_BODY} -t,--subject= -A,--author-email= --match-head-commit= -d,--delete-branch -m,--merge "
    "-r,--rebase -s,--squash",
    "gh pr reopen": "-c,--comment=",
    "gh pr revert": f"{_GH_BODY} -t,--title= -d,--draft",
    "gh pr review": f"{_GH_BODY} -a,--approve -c,--comment -r,--request-changes",
    "gh pr view": "-c,--comments",
    "gh release": "-t,--title= -n,--notes= -F,--notes-file= -d,--draft -p,--prerelease --target= --tag=",
    "gh repo create": "-d,--description= -h,--homepage= -t,--team= -p,--template= -s,--source= -r,--remote= "
    "-g,--gitignore= -l,--license= -c,--clone",
    "gh repo edit": "-d,--description= -h,--homepage= --visibility= --default-branch=",
    "gh repo sync": "-b,--branch= -s,--source=",
    "gh run": "-j,--job= -i,--interval=",
    "gh run list": "-b,--branch= -w,--workflow= -L,--limit= -s,--status= -u,--user= -e,--event= -c,--commit= -a,--all",
    "gh secret": "-b,--body= -e,--env= -o,--org= -a,--app= -f,--env-file= -r,--repos= -v,--visibility= -u,--user",
    "gh workflow run": f"{_GH_FIELDS} -r,--ref=",
    "npm": f"{_NPM} --package=",
    "npx": f"{_NPM} -p,--package=",
    "pnpm": f"{_HELP} -C,--dir= -F,--filter= --filter-prod= -r,--recursive -w,--workspace-root -g,--global "
    "-D,--save-dev -E,--save-exact -O,--save-optional -P,--save-prod -s,--silent -v,--version -c,--shell-mode "
    "--registry= --reporter= --loglevel= --store-dir= --package= --tag= --workspace-concurrency= --resume-from= "
    "--access= --otp= --allow-build=",
    "pnpm install": "-D,--dev -P,--prod",
    "pnpm update": "-L,--latest -i,--interactive -D,--dev -P,--prod",
    "yarn": f"{_HELP} -v,--version -s,--silent -D,--dev -E,--exact -O,--optional -P,--peer --cwd= --registry= "
    "--cache-folder= --modules-folder= --network-timeout= --mutex= --tag=",
    "yarn dlx": "-p,--package= -q,--quiet",
    "bun": f"{_HELP} -F,--filter= -c,--config= -e,--eval= -b,--bun -v,--version --cwd= --env-file= --registry=",
    "bun add": "-d,-D,--dev -E,--exact -g,--global",
    "bunx": f"{_HELP} -p,--package=",
    # The full rows of `pip install` and `pip uninstall` add to this one, so it is full too.
    "pip": f"{_HELP} -v,--verbose -V,--version -q,--quiet --python= --log= --proxy= --retries= --timeout= --debug "
    "--trusted-host= --cert= --client-cert= --cache-dir= --no-cache-dir --exists-action= --use-feature= --isolated "
    "--use-deprecated= --keyring-provider= --require-virtualenv --no-input --disable-pip-version-check --no-color",
    "pip download": f"{_PIP_FETCH} -d,--dest=",
    "pip list": "-o,--outdated -e,--editable -l,--local -u,--uptodate -i,--index-url= -f,--find-links=",
    "pipx": f"{_HELP} --spec= --python= -i,--index-url= --pip-args= -f,--force -e,--editable",
    "uv": _UV,
    "uv add": "-m,--marker=",
    "uv pip": "-e,--editable= -t,--target= -o,--output-file= --prefix= --python-version= --no-binary= --only-binary=",
    "uv run": "-m,--module -s,--script",
    "uvx": _UV,
    "poetry": f"{_HELP} -C,--directory= -P,--project= -G,--group= -E,--extras= -D,--dev -n,--no-interaction -q,--quiet "
    "-v,--verbose -V,--version --with= --without= --only= --source=",
    "pipenv": f"{_HELP} -d,--dev -r,--requirements= --python=",
    "hatch": f"{_HELP} -e,--env= -p,--project=",
    "pdm": f"{_HELP} -p,--project= -G,--group= -d,--dev --venv=",
    "pixi": f"{_HELP} -e,--environment= --manifest-path=",
    "conda": f"{_HELP} -n,--name= -p,--prefix= -c,--channel= -y,--yes --cwd=",
    "python": f"{_HELP} -m= -c= -W= -X= -V,--version",
    "pytest": f"{_HELP} -k= -m= -p= -r= -n,--numprocesses= -c,--config-file= -o,--override-ini= -W,--pythonwarnings= "
    "-x,--exitfirst -v,--verbose -q,--quiet -l,--showlocals -V,--version --lf,--last-failed --ff,--failed-first "
    "--sw,--stepwise --co,--collect-only --maxfail= --ignore= --ignore-glob= --deselect= --rootdir= --tb= --durations= "
    "--junitxml,--junit-xml= --timeout= --color= --capture= --dist= --basetemp= --cov-report= --cov-fail-under=",
    "coverage": f"{_HELP} --source= --include= --omit= --rcfile= --data-file= --concurrency= --context=",
    "cargo": f"{_HELP} -p,--package= -F,--features= -j,--jobs= -Z= -C= -r,--release -q,--quiet -v,--verbose "
    "-V,--version --manifest-path= --target= --target-dir= --bin= --example= --test= --bench= --profile= --config= "
    "--color= --exclude= --registry= --message-format=",
    "cargo install": "-f,--force --version,--vers= --git= --path= -n,--dry-run",
    "cargo publish": "-n,--dry-run",
    "go": "-h,-help,--help -C= -o= -p= -run= -skip= -bench= -count= -tags= -timeout= -ldflags= -gcflags= -mod= "
    "-coverprofile= -parallel=",
    "docker": f"{_HELP} -H,--host= -c,--context= -l,--log-level= -D,--debug -v,--version --config= --tlscacert= "
    "--tlscert= --tlskey= --builder=",
    "docker build": "-t,--tag= -f,--file= -o,--output= -q,--quiet --build-arg= --target= --platform= --secret= "
    "--label= --cache-from= --cache-to= --builder= --progress= -m,--memory=",
    "docker compose": "-f,--file= -p,--project-name= --project-directory= --profile= --env-file= --progress= --ansi= "
    "--parallel=",
    "docker compose down": "-v,--volumes -t,--timeout= --rmi=",
    "docker compose exec": _CONTAINER,
    "docker compose logs": "-f,--follow -n,--tail= -t,--timestamps",
    "docker compose rm": "-f,--force -s,--stop -v,--volumes",
    "docker compose run": f"{_CONTAINER_RUN} -P,--service-ports",
    "docker compose up": "-d,--detach -t,--timeout= -V,--renew-anon-volumes -w,--watch -y,--yes",
    "docker create": f"{_CONTAINER_RUN} -P,--publish-all",
    "docker exec": _CONTAINER,
    "docker logs": "-f,--follow -n,--tail= -t,--timestamps",
    "docker network": "-f,--force",
    "docker prune": _PRUNE,
    "docker ps": "-a,--all -f,--filter= -n,--last= -l,--latest -q,--quiet -s,--size",
    "docker push": "-a,--all-tags -q,--quiet",
    "docker rm": "-f,--force -l,--link -v,--volumes",
    "docker rmi": "-f,--force",
    "docker run": f"{_CONTAINER_RUN} -P,--publish-all",
    "docker system prune": _PRUNE,
    "docker volume prune": _PRUNE,
    "docker volume rm": "-f,--force",
    "kubectl": f"{_HELP} -n,--namespace= -s,--server= -o,--output= -l,--selector= -c,--container= -f,--filename= "
    "-k,--kustomize= -v,--v= -A,--all-namespaces -R,--recursive -w,--watch --context= --cluster= --user= --kubeconfig= "
    "--as= --token= --request-timeout= --field-selector= --image= --replicas= --type= --as-group= --cache-dir= "
    "--certificate-authority= --client-certificate= --client-key= --grace-period= --timeout=",
    "kubectl exec": "-i,--stdin -t,--tty -q,--quiet",
    "kubectl logs": "-f,--follow -p,--previous",
    "kubectl patch": "-p,--patch=",
    "helm": f"{_HELP} -n,--namespace= -f,--values= -o,--output= -A,--all-namespaces --kube-context= --kubeconfig= "
    "--set= --version= --timeout= --kube-apiserver= --kube-as-user= --kube-token=",
    "helm upgrade": "-i,--install -l,--labels=",
    "terraform": "-h,-help,--help -var= -var-file= -target= -out= -state= -replace= -backend-config= -lock-timeout= "
    "-parallelism=",
    "curl": f"{_HELP} -X,--request= -H,--header= -d,--data= -o,--output= -u,--user= -A,--user-agent= -F,--form= "
    "-T,--upload-file= -b,--cookie= -c,--cookie-jar= -e,--referer= -m,--max-time= -w,--write-out= -x,--proxy= "
    "-D,--dump-header= -K,--config= -k,--insecure -L,--location -f,--fail -s,--silent -S,--show-error -v,--verbose "
    "-G,--get -I,--head -i,--include -O,--remote-name --data-raw= --data-binary= --json= --retry= --url= -E,--cert= "
    "-C,--continue-at= -r,--range= -U,--proxy-user= -g,--globoff -n,--netrc -N,--no-buffer -J,--remote-header-name "
    "-V,--version -4,--ipv4 -6,--ipv6",
    "psql": "-c,--command= -d,--dbname= -f,--file= -h,--host= -p,--port= -U,--username= -v,--set,--variable= "
    "-o,--output= -F,--field-separator= -P,--pset= -l,--list -1,--single-transaction -W,--password -w,--no-password "
    "-V,--version -X,--no-psqlrc -a,--echo-all -e,--echo-queries -L,--log-file= -q,--quiet -A,--no-align -H,--html "
    "-R,--record-separator= -t,--tuples-only -x,--expanded",
    "grep": "-e,--regexp= -f,--file= -m,--max-count= -A,--after-context= -B,--before-context= -C,--context= "
    "-d,--directories= -r,--recursive -R,--dereference-recursive -i,--ignore-case -v,--invert-match -n,--line-number "
    "-E,--extended-regexp -F,--fixed-strings -P,--perl-regexp -l,--files-with-matches -c,--count -q,--quiet,--silent "
    "-o,--only-matching -w,--word-regexp --include= --exclude= --exclude-dir= -G,--basic-regexp -x,--line-regexp "
    "-z,--null-data -s,--no-messages -V,--version -H,--with-filename -h,--no-filename -a,--text -D,--devices= "
    "-L,--files-without-match -Z,--null",
    "find": "-help,--help -name= -iname= -path,-wholename= -ipath,-iwholename= -regex= -iregex= -type= -maxdepth= "
    "-mindepth= -newer= -mtime= -mmin= -size= -perm= -user= -group= -printf=",
    "shred": "-n,--iterations= -s,--size= -u,--remove -f,--force -z,--zero -v,--verbose",
    "unlink": "",
    # Programs that run others.
    **dict.fromkeys(("sh", "bash", "dash", "ksh", "zsh"), _SHELL),
    "caffeinate": "-t= -w=",
    "chrt": f"{_HELP} -p,--pid -m,--max -T,--sched-runtime= -P,--sched-period= -D,--sched-deadline=",
    "doas": "-u= -C= -a=",
    "dotenv": "-e= -f,--file= -v= -p=",
    "env": "-u,--unset= -C,--chdir= -S,--split-string= -a,--argv0= -P= -i,--ignore-environment -0,--null -v,--debug",
    "exec": "-a=",
    "fish": f"{_HELP} -c,--command -n,--no-execute -C,--init-command=",
    "flock": f"{_HELP} -w,--timeout,--wait= -E,--conflict-exit-code= -c,--command= -n,--nonblock -s,--shared "
    "-x,--exclusive -u,--unlock -o,--close -V,--version",
    "ionice": f"{_HELP} -c,--class= -n,--classdata= -p,--pid= -P,--pgid= -u,--uid=",
    "nice": "-n,--adjustment=",
    "nix-shell": "-A,--attr= -I= -p,--packages --run= --command=",
    "nohup": "",
    "parallel": f"{_HELP} -j,-P,--jobs= -n,--max-args= -N= -a,--arg-file= -S,--sshlogin= -C,--colsep= --halt= -I= "
    "--joblog= --results= --timeout= --retries= --delay= --dry-run,--dryrun",
    "proxychains": "-f=",
    "rtk": f"{_HELP} -v,--verbose -V,--version",
    "rtk run": "-c,--command=",
    "runuser": f"{_SU} -u,--user=",
    "script": f"{_HELP} -c,--command= -q,--quiet -e,--return -a,--append -E,--echo= -O,--log-out= -T,--log-timing= "
    "-I,--log-in= -B,--log-io= -m,--logging-format= -o,--output-limit= -f,--flush -V,--version",
    "sshpass": "-p= -f= -d= -P=",
    "stdbuf": "-i,--input= -o,--output= -e,--error=",
    "strace": f"{_HELP} -e= -o,--output= -p,--attach= -s,--string-limit= -u,--user= -E,--env= -P,--trace-path= "
    "-f,--follow-forks -a,--columns= -b,--detach-on= -I= -O= -S= -U= -X=",
    "su": _SU,
    "sudo": "-u,--user= -g,--group= -h,--host= -p,--prompt= -r,--role= -t,--type= -C,--close-from= -D,--chdir= "
    "-R,--chroot= -T,--command-timeout= -U,--other-user= -E,--preserve-env -H,--set-home -i,--login -s,--shell "
    "-S,--stdin -n,--non-interactive -b,--background -l,--list -e,--edit -v,--validate -V,--version",
    "taskset": f"{_HELP} -c,--cpu-list -p,--pid",
    "time": "-f,--format= -o,--output= -v,--verbose",
    "timeout": "-k,--kill-after= -s,--signal= -v,--verbose",
    "volta": f"{_HELP} --node= --npm= --pnpm= --yarn= --env=",
    "watch": f"{_HELP} -n,--interval= -d,--differences? -q,--equexit= -x,--exec -v,--version",
    "xargs": "-a,--arg-file= -d,--delimiter= -E= -e,--eof? -I= -J= -R= -S= -i,--replace? -L= -l,--max-lines? "
    "-n,--max-args= -P,--max-procs= -s,--max-chars= -0,--null -r,--no-run-if-empty --process-slot-var= "
    "-p,--interactive -t,--verbose -x,--exit -o,--open-tty",
    "xvfb-run": f"{_HELP} -n,--server-num= -s,--server-args= -f,--auth-file= -e,--error-file= -w,--wait= "
    "-p,--xauth-protocol= -a,--auto-servernum",
}
