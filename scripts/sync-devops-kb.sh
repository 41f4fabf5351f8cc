#!/usr/bin/env bash
# eval "$(scripts/sync-devops-kb.sh)"
# Clones KB_REPO into KB_DEST (default ./.cache/devops-kb), or fast-forwards it, and prints two exports.
set -euo pipefail
# The caller evaluates standard output, so nothing but the exports may reach it.
exec 3>&1 >&2 </dev/null

warn() { printf 'sync-devops-kb: %s\n' "$1"; }
fail() {
    warn "$1"
    exit 1
}

without_credentials() {
    if [[ $1 =~ ^(https?://)[^/]*@(.*)$ ]]; then
        printf '%s' "${BASH_REMATCH[1]}${BASH_REMATCH[2]}"
    else
        printf '%s' "$1"
    fi
}

# One spelling for addresses that name the same repository.
identity() {
    local address
    address=$(cd -- "$1" 2>/dev/null && pwd -P) || address=$(without_credentials "$1")
    address=${address%/}
    address=${address%.git}
    printf '%s' "${address%/}"
}

# Git's own errors may quote an address, token and all.
scrubbed() { "$@" 2>&1 | LC_ALL=C sed 's#://[^ ]*@#://#g'; }

# Both paths are named so that git never falls back on a repository that encloses the destination.
kb_git() { git -C "$dest" --git-dir=.git --work-tree=. "$@"; }

fast_forward() {
    if ! kb_git symbolic-ref --quiet HEAD >/dev/null; then
        warn "$dest is not on a branch; keeping it as it is."
    elif [ -n "$(kb_git ls-files --deleted)" ]; then # a merge would silently bring them back
        warn "$dest has files that were deleted locally; keeping it as it is."
    elif ! scrubbed kb_git fetch --quiet origin; then
        warn "could not fetch (offline, or no access); keeping the last snapshot in $dest."
    elif ! scrubbed kb_git merge --quiet --ff-only --no-autostash --no-overwrite-ignore '@{upstream}'; then
        warn "could not fast-forward $dest (local edits, local commits, or no upstream); keeping it as it is."
    fi
}

command -v git >/dev/null || fail "git is not installed."
unset CDPATH GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE # a git hook sets these for another repository

repo=${KB_REPO:-}
[[ $repo != -* ]] || fail "KB_REPO begins with a dash; write a folder of that name as ./-name."
dest=${KB_DEST:-.cache/devops-kb}
[[ $dest != \~/* ]] || dest=$HOME/${dest#\~/}
[[ $dest == /* ]] || dest=$PWD/${dest#./}

# Nobody may be there to answer a prompt, and a stalled network counts as offline.
export GIT_TERMINAL_PROMPT=0 GIT_ASKPASS='' GCM_INTERACTIVE=never
export GIT_HTTP_LOW_SPEED_LIMIT=1 GIT_HTTP_LOW_SPEED_TIME=30
if [ -z "${GIT_SSH:-}" ]; then
    ssh=${GIT_SSH_COMMAND:-$(git config core.sshCommand || echo ssh)}
    export GIT_SSH_COMMAND="$ssh -o BatchMode=yes -o ConnectTimeout=15"
fi

# A token reaches git through the environment, so that the clone does not store it.
origin=$(without_credentials "$repo")
if [ "$origin" != "$repo" ]; then
    n=${GIT_CONFIG_COUNT:-0}
    export "GIT_CONFIG_KEY_$n=url.$repo.insteadOf" "GIT_CONFIG_VALUE_$n=$origin" "GIT_CONFIG_COUNT=$((n + 1))"
fi

if [ -e "$dest/.git" ]; then
    cloned_from=$(kb_git config --local remote.origin.url) ||
        fail "$dest is a damaged repository, or has no origin; choose another KB_DEST."
    [ -z "$repo" ] || [ "$(identity "$cloned_from")" = "$(identity "$repo")" ] ||
        fail "$dest is a clone of another repository than KB_REPO; choose another KB_DEST."
    fast_forward
elif [ -e "$dest" ] && [ -n "$(ls -A "$dest")" ]; then
    fail "$dest exists and is not a git repository; choose another KB_DEST."
else
    [ -n "$repo" ] || fail "set KB_REPO to the address of the runbooks' repository."
    scrubbed git clone --quiet --origin origin -- "$origin" "$dest" ||
        fail "could not clone KB_REPO, and there is no earlier snapshot."
fi

# Single quotes read the same in every POSIX shell; printf %q does not.
quoted=$(printf '%s\n' "$dest" | LC_ALL=C sed "s/'/'\\\\''/g")
printf "export %s='%s'\n" NETOPS_RAG_ROOT "$quoted" NETOPS_DEVOPS_KB "$quoted" >&3
