#!/usr/bin/env bash
# Stands in for each program that deploy.sh would change the machine with. It logs the call, fails
# if the call matches $FAILING, and passes tienlen's own commands on to the real one.
call="${0##*/} $*"
echo "$call" >>"$DESTDIR/calls"
[[ -z $FAILING || ! $call =~ $FAILING ]] || exit 1
data=$DESTDIR/var/lib/tienlen

case $call in
    "id -u") echo "${USER_ID:-0}" ;;
    "ss "*) printf %s "$LISTENING" ;;
    "apt-get install "*docker.io*) ln -s "$0" "${0%/*}/docker" ;;
    "docker volume inspect "*) echo "$data" ;;
    "docker compose "*" up "* | "systemctl restart "*)
        mkdir -p "$data"
        [[ -e $data/service.db ]] || "$TIENLEN" db migrate --db "$data/service.db" >/dev/null
        ;;
    "docker compose "*" run "*)
        while [[ $1 != tienlen ]]; do shift; done
        cd "$data" && TIENLEN_HOME=$data exec "$TIENLEN" "${@:2}"
        ;;
    "python3 -m venv "*)
        mkdir "$3/bin"
        ln -s "$0" "$3/bin/pip"
        ln -s "$TIENLEN" "$3/bin/tienlen"
        ;;
    "runuser -u "*) exec "${@:4}" ;;
esac
