"""The rows of the options table for commands that take a long option shortened, as in `git push --mirr`.

The start of a name means an option only if no other starts so. So each of these rows has every long option that the
command has, but for git's negations. Also left out are those of a recent git that would make a start ambiguous which
git 2.39 takes: `--del` is `--delete` there. `options.py` explains how a row is written.
"""

FULL_ROWS = {
    "git add": "-n,--dry-run -v,--verbose -i,--interactive -p,--patch -U= -e,--edit -f,--force -u,--update "
    "--renormalize --resolved -N,--intent-to-add -A,--all,--no-ignore-removal --refresh --ignore-errors "
    "--ignore-missing --sparse --chmod= --warn-embedded-repo --pathspec-from-file= --pathspec-file-nul",
    "git am": "-i,--interactive -n,--no-verify -b,--binary -3,--3way -q,--quiet -s,--signoff -u,--utf8 -k,--keep "
    "--keep-non-patch -m,--message-id --keep-cr -c,--scissors --quoted-cr= --whitespace= --ignore-space-change "
    "--ignore-whitespace --directory= --exclude= --include= -C= -p= --patch-format= --reject --resolvemsg= --continue "
    "-r,--resolved --skip --abort --quit --show-current-patch? --retry --allow-empty --committer-date-is-author-date "
    "--ignore-date --rerere-autoupdate -S,--gpg-sign? --empty= --rebasing",
    "git apply": "--exclude= --include= -p= --no-add --stat --allow-binary-replacement --binary --numstat --summary "
    "--check --index -N,--intent-to-add --cached --unsafe-paths --apply -3,--3way --ours --theirs "
    "--build-fake-ancestor= -C= --whitespace= --ignore-space-change --ignore-whitespace -R,--reverse --unidiff-zero "
    "--reject --allow-overlap -v,--verbose -q,--quiet --inaccurate-eof --recount --directory= --allow-empty",
    "git branch": "-v,--verbose -q,--quiet -t,--track? --set-upstream -u,--set-upstream-to= --unset-upstream --color? "
    "-r,--remotes --no-contains= --with= --without= --abbrev? -a,--all -d,--delete -m,--move --omit-empty -c,--copy "
    "-l,--list --show-current --create-reflog --edit-description -f,--force --no-merged= --forked= --column? --sort= "
    "--points-at= -i,--ignore-case --recurse-submodules --format=",
    "git checkout": "-b= -B= --guess --overlay --auto-advance -q,--quiet --recurse-submodules? --progress -m,--merge "
    "--conflict= -d,--detach -t,--track? -f,--force --orphan= --overwrite-ignore --ignore-other-worktrees -2,--ours "
    "-3,--theirs -p,--patch -U,--unified= --inter-hunk-context= --ignore-skip-worktree-bits --pathspec-from-file= "
    "--pathspec-file-nul",
    "git checkout-index": "-a,--all --ignore-skip-worktree-bits -f,--force -q,--quiet -n,--no-create -u,--index "
    "--stdin --temp --prefix= --stage=",
    "git cherry-pick": "--quit --continue --abort --skip --cleanup= -n,--no-commit -e,--edit -s,--signoff "
    "-m,--mainline= --rerere-autoupdate --strategy= -X,--strategy-option= -S,--gpg-sign? --ff --allow-empty "
    "--allow-empty-message --keep-redundant-commits",
    "git clean": "-q,--quiet -n,--dry-run -f,--force -i,--interactive -e,--exclude=",
    "git clone": "-v,--verbose -q,--quiet --progress --reject-shallow -n,--no-checkout --bare --naked --mirror "
    "-l,--local --no-hardlinks -s,--shared --recurse-submodules,--recursive? -j,--jobs= --template= --reference= "
    "--reference-if-able= --dissociate -o,--origin= -b,--branch= --revision= -u,--upload-pack= --depth= "
    "--shallow-since= --shallow-exclude= --single-branch --tags --shallow-submodules --separate-git-dir= "
    "--ref-format= -c,--config= --server-option= -4,--ipv4 -6,--ipv6 --filter= --also-filter-submodules "
    "--remote-submodules --sparse --bundle-uri=",
    "git commit": "-q,--quiet -v,--verbose -F,--file= --author= --date= -m,--message= -c,--reedit-message= "
    "-C,--reuse-message= --fixup= --squash= --reset-author --trailer= -s,--signoff -t,--template= -e,--edit "
    "--cleanup= --status -S,--gpg-sign? -a,--all -i,--include --interactive -p,--patch -U= -o,--only -n,--no-verify "
    "--dry-run --short --branch --ahead-behind --porcelain --long -z,--null --amend --no-post-rewrite "
    "-u,--untracked-files? --pathspec-from-file= --pathspec-file-nul --allow-empty --allow-empty-message",
    "git config": "--global --system --local --worktree -f,--file= --blob= --get --get-all --get-regexp "
    "--get-urlmatch --replace-all --add --unset --unset-all --rename-section --remove-section -l,--list --fixed-value "
    "-e,--edit --get-color --get-colorbool -t,--type= --bool --int --bool-or-int --bool-or-str --path --expiry-date "
    "-z,--null --name-only --includes --show-origin --show-scope --show-names --default= --all --regexp --value= "
    "--url= --comment= --append",
    "git fetch": "-v,--verbose -q,--quiet --all --set-upstream -a,--append --atomic --upload-pack= -f,--force "
    "-m,--multiple -t,--tags -n,--no-tags -j,--jobs= --prefetch -p,--prune -P,--prune-tags --recurse-submodules? "
    "--dry-run --porcelain --write-fetch-head -k,--keep -u,--update-head-ok --progress --depth= --shallow-since= "
    "--shallow-exclude= --deepen= --unshallow --refetch --submodule-prefix= --recurse-submodules-default= "
    "--update-shallow --refmap= -o,--server-option= -4,--ipv4 -6,--ipv6 --negotiation-tip= --negotiate-only --filter= "
    "--auto-maintenance --auto-gc --show-forced-updates --write-commit-graph --stdin",
    "git gc": "-q,--quiet --prune? --cruft --max-cruft-size= --aggressive --auto --detach --force --keep-largest-pack "
    "--expire-to= --skip-foreground-tasks",
    "git grep": "--cached --no-index --untracked --exclude-standard --recurse-submodules -v,--invert-match "
    "-i,--ignore-case -w,--word-regexp -a,--text --textconv -r,--recursive --max-depth= -E,--extended-regexp "
    "-G,--basic-regexp -F,--fixed-strings -P,--perl-regexp -n,--line-number --column --full-name "
    "-l,--files-with-matches,--name-only -h -L,--files-without-match -z,--null -o,--only-matching -c,--count --color? "
    "--break --heading -C,--context= -B,--before-context= -A,--after-context= --threads= -p,--show-function "
    "-W,--function-context -f= -e= --and --or --not -q,--quiet --all-match -O,--open-files-in-pager? --ext-grep "
    "-m,--max-count=",
    "git init": "--template= --bare --shared? -q,--quiet --separate-git-dir= -b,--initial-branch= --object-format= "
    "--ref-format=",
    "git merge": "-n,--no-stat --summary --log? --squash --commit -e,--edit --cleanup= --ff --ff-only "
    "--rerere-autoupdate --verify-signatures -s,--strategy= -X,--strategy-option= -m,--message= -F,--file= "
    "--into-name= -v,--verbose -q,--quiet --abort --quit --continue --allow-unrelated-histories --progress "
    "-S,--gpg-sign? --autostash --overwrite-ignore --signoff --no-verify",
    "git mv": "-v,--verbose -n,--dry-run -f,--force --sparse",
    "git pull": "-v,--verbose -q,--quiet --progress --recurse-submodules? -r,--rebase? -n,--no-stat --summary --log? "
    "--signoff? --squash --commit --edit --cleanup= --ff --ff-only --verify --verify-signatures --autostash "
    "-s,--strategy= -X,--strategy-option= -S,--gpg-sign? --allow-unrelated-histories --all -a,--append --upload-pack= "
    "-f,--force -t,--tags -p,--prune -j,--jobs? --dry-run -k,--keep --depth= --shallow-since= --shallow-exclude= "
    "--deepen= --unshallow --update-shallow --refmap= -o,--server-option= -4,--ipv4 -6,--ipv6 --negotiation-tip= "
    "--show-forced-updates --set-upstream",
    "git push": "-v,--verbose -q,--quiet --repo= --all,--branches --mirror -d,--delete --tags -n,--dry-run "
    "--porcelain -f,--force --force-with-lease? --force-if-includes --recurse-submodules= --thin "
    "--receive-pack,--exec= -u,--set-upstream --progress --prune --no-verify --follow-tags --signed? --atomic "
    "-o,--push-option= -4,--ipv4 -6,--ipv6",
    "git read-tree": "--index-output= --empty -v,--verbose --trivial --aggressive --reset --prefix= "
    "--exclude-per-directory= -n,--dry-run --no-sparse-checkout --debug-unpack --recurse-submodules? -q,--quiet",
    "git rebase": "--onto= --keep-base --no-verify -q,--quiet -v,--verbose -n,--no-stat --trailer= --signoff "
    "--committer-date-is-author-date --reset-author-date --ignore-date -C= --ignore-whitespace --whitespace= "
    "-f,--force-rebase --no-ff --continue --skip --abort --quit --edit-todo --show-current-patch --apply -m,--merge "
    "-i,--interactive -p,--preserve-merges --rerere-autoupdate --empty= -k,--keep-empty --autosquash --update-refs "
    "-S,--gpg-sign? --autostash -x,--exec= --allow-empty-message -r,--rebase-merges? --fork-point -s,--strategy= "
    "-X,--strategy-option= --root --reschedule-failed-exec --reapply-cherry-picks",
    "git reset": "-q,--quiet --no-refresh --mixed --soft --hard --merge --keep --recurse-submodules? -p,--patch "
    "--auto-advance -U,--unified= -N,--intent-to-add --pathspec-from-file= --pathspec-file-nul",
    "git restore": "-s,--source= -S,--staged -W,--worktree --ignore-unmerged --overlay -q,--quiet "
    "--recurse-submodules? --progress -m,--merge --conflict= -2,--ours -3,--theirs -p,--patch -U,--unified= "
    "--inter-hunk-context= --ignore-skip-worktree-bits --pathspec-from-file= --pathspec-file-nul",
    "git revert": "--quit --continue --abort --skip --cleanup= -n,--no-commit -e,--edit -s,--signoff -m,--mainline= "
    "--rerere-autoupdate --strategy= -X,--strategy-option= -S,--gpg-sign? --reference",
    "git rm": "-n,--dry-run -q,--quiet --cached -f,--force --ignore-unmatch --sparse --pathspec-from-file= "
    "--pathspec-file-nul",
    "git stash": "-k,--keep-index -S,--staged -p,--patch --auto-advance -U,--unified= --inter-hunk-context= "
    "-q,--quiet -u,--include-untracked -a,--all -m,--message= --pathspec-from-file= --pathspec-file-nul --index",
    "git status": "-v,--verbose -s,--short -b,--branch --show-stash --ahead-behind --porcelain? --long -z,--null "
    "-u,--untracked-files? --ignored? --ignore-submodules? --column? --no-renames -M,--find-renames?",
    "git switch": "-c,--create= -C,--force-create= --guess --discard-changes -q,--quiet --recurse-submodules? "
    "--progress -m,--merge --conflict= -d,--detach -t,--track? -f,--force --orphan= --overwrite-ignore "
    "--ignore-other-worktrees",
    "git tag": "-l,--list -n? -d,--delete -v,--verify -a,--annotate -m,--message= -F,--file= --trailer= -e,--edit "
    "-s,--sign --cleanup= -u,--local-user= -f,--force --create-reflog --column? --no-contains= --with= --without= "
    "--no-merged= --omit-empty --sort= --points-at= --format= --color? -i,--ignore-case",
    "git worktree add": "-f,--force -b= -B= --orphan -d,--detach --checkout --lock --reason= -q,--quiet --track "
    "--guess-remote",
    "git worktree prune": "-n,--dry-run -v,--verbose --expire=",
    "git worktree remove": "-f,--force",
    "cp": "-a,--archive --attributes-only --backup? --copy-contents --debug -f,--force -i,--interactive -l,--link "
    "-L,--dereference -n,--no-clobber -P,--no-dereference --preserve? --no-preserve= --parents -r,-R,--recursive "
    "--reflink? --remove-destination --sparse= --strip-trailing-slashes -s,--symbolic-link -S,--suffix= "
    "-t,--target-directory= -T,--no-target-directory -u,--update -v,--verbose -x,--one-file-system --context? "
    "--version",
    "make": "-h,--help -B,--always-make -C,--directory= --debug? -e,--environment-overrides -E,--eval= "
    "-f,--file,--makefile= -i,--ignore-errors -I,--include-dir= -j,--jobs? --jobserver-style= -k,--keep-going "
    "-l,--load-average,--max-load? -L,--check-symlink-times -n,--dry-run,--just-print,--recon "
    "-o,--old-file,--assume-old= -O,--output-sync? -p,--print-data-base -q,--question -r,--no-builtin-rules "
    "-R,--no-builtin-variables --shuffle? -s,--silent,--quiet --no-silent -S,--no-keep-going,--stop -t,--touch "
    "--trace -v,--version -w,--print-directory --no-print-directory -W,--what-if,--new-file,--assume-new= "
    "--warn-undefined-variables",
    "mkdir": "-m,--mode= -p,--parents -v,--verbose --context? --version",
    "mv": "--backup? --debug --exchange -f,--force -i,--interactive -n,--no-clobber --no-copy "
    "--strip-trailing-slashes -S,--suffix= -t,--target-directory= -T,--no-target-directory -u,--update -v,--verbose "
    "-Z,--context --version",
    "pip install": "-r,--requirement= -c,--constraint= --no-deps --pre -e,--editable= --dry-run -t,--target= "
    "--platform= --python-version= --implementation= --abi= --user --root= --prefix= --src= -U,--upgrade "
    "--upgrade-strategy= --force-reinstall -I,--ignore-installed --ignore-requires-python --no-build-isolation "
    "--use-pep517 --check-build-dependencies --break-system-packages -C,--config-settings= --global-option= --compile "
    "--no-compile --no-warn-script-location --no-warn-conflicts --no-binary= --only-binary= --prefer-binary "
    "--require-hashes --progress-bar= --root-user-action= --report= --group= --no-clean -i,--index-url= "
    "--extra-index-url= --no-index -f,--find-links=",
    "pip uninstall": "-r,--requirement= -y,--yes --root-user-action= --break-system-packages",
    "rm": "-f,--force -i,--interactive --one-file-system --no-preserve-root --preserve-root? -r,-R,--recursive "
    "-d,--dir -v,--verbose --version",
    "sed": "-n,--quiet,--silent --debug -e,--expression= -f,--file= --follow-symlinks -i,--in-place? "
    "-l,--line-length= --posix -E,-r,--regexp-extended -s,--separate --sandbox -u,--unbuffered -z,--null-data "
    "--version",
    "tee": "-a,--append -i,--ignore-interrupts --output-error? --version",
    "touch": "-c,--no-create -d,--date= -h,--no-dereference -r,--reference= -t= --time= --version",
}
