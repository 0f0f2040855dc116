#!/usr/bin/env bash
# Sets up and looks after a public server. docs/deploying.md is its manual.
set -euo pipefail
umask 022

SELF=$(realpath "${BASH_SOURCE[0]}")
HERE=$(dirname "$SELF")
SOURCE=$(realpath "$HERE/../..")
ROOT=${DESTDIR:-}  # the tests install under a folder of their own
CONFIG=$ROOT/etc/tienlen
SETTINGS=$CONFIG/settings.env
STATE=$CONFIG/deployment
KEPT_BACKUPS=5

usage() {
    cat <<EOF
Usage: sudo $0 COMMAND

  install DOMAIN   Serve the game at https://DOMAIN, and print the club's link.
    --open           Let strangers play too.
    --members-only   Let in only those who have the link. This is the default.
    --systemd        Use no containers.
    --own-proxy      Leave HTTPS to a proxy that this machine already runs.
  upgrade          Take a backup, fetch the latest version, and restart.
  apply            Take a backup, and restart with this checkout and $SETTINGS.
  link             Print a new link for the club.
  backup           Take a backup now, and list them all.
  restore FILE     Go back to a backup.
  db COMMAND       Run 'tienlen db COMMAND' on the server's database.
  logs             Show the latest lines of the log.
  stop             Stop serving, until the next 'apply'.
EOF
}

fail() {
    echo "Error: $1" >&2
    exit "${2:-1}"
}

wrong_usage() {
    fail "$1 See '$0 --help'." 2
}

step() {
    echo "==> $1" >&2
}

# A machine that has just been made is often still updating itself, and holds the lock.
apt_install() {
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=300 "$@"
}

# setting NAME prints its value. The files are not run, since their syntax is not a shell's.
setting() {
    sed -n "s/^$1=//p" "$HERE/defaults.env" "$SETTINGS" | tail -n 1 | tr -d "\"'\r"
}

change_setting() {
    if grep -q "^$1=" "$SETTINGS"; then
        sed -i "s/^$1=.*/$1=$2/" "$SETTINGS"
    else
        printf '\n%s=%s\n' "$1" "$2" >>"$SETTINGS"
    fi
}

# The first name, if the server has several.
domain() {
    setting TIENLEN_ALLOW_HOST | sed 's/[ ,].*//'
}

# Sets method, proxy and has_data, and defines the method's steps.
load_state() {
    # shellcheck source=/dev/null
    source "$STATE"
    # shellcheck source=service/deploy/with-docker.sh
    source "$HERE/with-$method.sh"
}

save_state() {
    printf 'method=%s\nproxy=%s\nhas_data=%s\n' "$method" "$proxy" "$has_data" >"$STATE"
}

# answers SECONDS CURL-ARGUMENTS... waits for a status of 200.
answers() {
    local tries
    for ((tries = $1 / 2; tries > 0; tries--)); do
        curl --fail --silent --noproxy '*' --max-time 5 --output /dev/null "${@:2}" && return
        sleep 2
    done
    return 1
}

take_backup() {
    step "Taking a backup"
    run_tienlen db backup backups/on-demand --keep "$KEPT_BACKUPS"
}

print_link() {
    run_tienlen db invite --url "https://$(domain)"
}

launch() {
    step "Starting"
    start
    if ! answers 90 "http://127.0.0.1:$(setting TIENLEN_HTTP_PORT)/healthz"; then
        show_logs 15 >&2
        fail "the server did not start. Mend what its log says above, then try again."
    fi
    has_data=yes
    save_state
    remove_old_builds

    step "Waiting for HTTPS"
    # Asked on this machine, since some networks cannot reach their own public address.
    if ! answers 180 --resolve "$(domain):443:127.0.0.1" "https://$(domain)/healthz"; then
        show_logs 15 >&2
        fail "the server runs, but https://$(domain) does not answer. Check that the name points
at this machine, and that every firewall lets in ports 80 and 443. Then try again."
    fi
    step "The game is at https://$(domain)"
}

deploy() {
    step "Building, which takes a few minutes"
    build
    launch
}

command_apply() {
    [[ $has_data == no ]] || take_backup
    deploy
}

command_install() {
    local name="" members_only="" asked_method="" asked_proxy="" word
    for word; do
        case $word in
            --open) members_only=false ;;
            --members-only) members_only=true ;;
            --systemd) asked_method=systemd ;;
            --own-proxy) asked_proxy=own ;;
            -*) wrong_usage "there is no option $word." ;;
            *)
                [[ -z $name ]] || wrong_usage "give one domain name."
                name=${word,,}
                ;;
        esac
    done
    name=${name#http*://}
    name=${name%/}
    (LC_ALL=C && [[ $name =~ ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*$ ]]) ||
        wrong_usage "give a domain name in ASCII and with no port, like cards.example.org."

    method=docker proxy=caddy has_data=no
    [[ ! -e $STATE ]] || load_state
    if [[ $has_data == yes && ${asked_method:-$method} != "$method" ]]; then
        fail "this server runs in containers. The manual says how to move its data."
    fi
    if [[ $has_data == yes && ${asked_proxy:-$proxy} != "$proxy" ]]; then
        fail "this server runs behind its own Caddy. The manual says how to move its data."
    fi
    method=${asked_method:-$method} proxy=${asked_proxy:-$proxy}
    if [[ ! -e $STATE && $proxy == caddy && $(ss -Hltn 'sport = :80 or sport = :443') ]]; then
        fail "another program serves port 80 or 443. Stop it, or add --own-proxy."
    fi

    mkdir -p "$CONFIG"
    [[ -e $SETTINGS ]] || install -m 600 "$HERE/settings.env" "$SETTINGS"
    [[ $name == "$(domain)" ]] || change_setting TIENLEN_ALLOW_HOST "$name"
    [[ -z $members_only ]] || change_setting TIENLEN_MEMBERS_ONLY "$members_only"
    save_state
    load_state
    step "Installing what it needs"
    if ! command -v curl >/dev/null; then
        apt-get update -qq
        apt_install curl
    fi
    install_tools
    command_apply
    print_link
}

command_upgrade() {
    [[ $has_data == no ]] || take_backup
    step "Fetching the latest version"
    # As the checkout's owner, who could not change the files that root would leave in it.
    runuser -u "$(stat -c %U "$SOURCE")" -- git -C "$SOURCE" pull --ff-only
    exec "$SELF" finish-upgrade  # the new version of this script knows its own steps
}

command_backup() {
    take_backup
    find "$(data_folder)/backups" -name '*.db' | sort
}

# The copy goes through the data folder, which is all that the server's user can read.
command_restore() {
    [[ -f $1 ]] || fail "there is no file $1. '$0 backup' lists the backups."
    [[ ! -s $1-wal ]] ||
        fail "the latest moves of $1 are still in $1-wal, and would be lost.
Make a whole copy with 'tienlen db backup COPY --db $1', and restore that."
    local data
    data=$(data_folder)
    restoring=$data/restoring.db
    trap 'rm -f "$restoring"' EXIT
    install -T -m 600 -o "$(stat -c %u "$data")" -g "$(stat -c %g "$data")" -- "$1" "$restoring"
    step "Building, which takes a few minutes"
    build
    stop
    if ! run_tienlen db restore restoring.db; then
        start
        fail "nothing was restored, and the database is as it was."
    fi
    launch
}

main() {
    local command=${1:-}
    case $command:$# in
        -h:* | --help:* | help:*) usage; return ;;
        :*) usage >&2; return 2 ;;
        install:* | db:* | restore:2) ;;
        upgrade:1 | finish-upgrade:1 | apply:1 | link:1 | backup:1 | logs:1 | stop:1) ;;
        restore:*) wrong_usage "name one backup to restore." ;;
        *) wrong_usage "there is no command '$*'." ;;
    esac
    shift
    [[ $(id -u) == 0 ]] || fail "run this with sudo."
    if [[ $command != install ]]; then
        [[ -e $STATE ]] || fail "nothing is installed yet. Run '$0 install DOMAIN'."
        load_state
    fi
    case $command in
        db) run_tienlen db "$@" ;;
        finish-upgrade) deploy ;;
        link) print_link ;;
        logs) show_logs 200 ;;
        stop) stop ;;
        *) "command_$command" "$@" ;;
    esac
}

main "$@"
