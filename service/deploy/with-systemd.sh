# shellcheck shell=bash
# The steps of deploy.sh, without containers.

BUILDS=$ROOT/opt/tienlen
UNITS=$ROOT/etc/systemd/system

on_units() {
    local units=(tienlen)
    [[ $proxy == own ]] || units+=(caddy)
    systemctl "$@" "${units[@]}"
}

install_tools() {
    local packages=(python3-venv)
    [[ $proxy == own ]] || packages+=(caddy)
    apt-get update -qq
    apt_install "${packages[@]}"
    id tienlen >/dev/null 2>&1 ||
        useradd --system --user-group --home-dir /var/lib/tienlen --shell /usr/sbin/nologin tienlen
}

# Each build has its own folder, so a failed one leaves the running server alone.
build() {
    mkdir -p "$BUILDS"
    new_build=$(mktemp -d "$BUILDS/build-XXXXXX")
    chmod 755 "$new_build"
    python3 -m venv "$new_build"
    "$new_build/bin/pip" install --quiet --no-cache-dir --disable-pip-version-check \
        --constraint "$SOURCE/constraints.txt" "$SOURCE"
}

start() {
    ln -sfn "$new_build" "$BUILDS/current"
    install -m 644 "$HERE/defaults.env" "$HERE/Caddyfile" "$CONFIG"
    install -D -m 644 "$HERE/tienlen.service" "$UNITS/tienlen.service"
    if [[ $proxy != own ]]; then
        install -D -m 644 "$HERE/caddy.conf" "$UNITS/caddy.service.d/tienlen.conf"
    fi
    systemctl daemon-reload
    on_units enable --quiet
    on_units restart
}

stop() {
    on_units stop
    on_units disable --quiet
}

remove_old_builds() {
    find "$BUILDS" -maxdepth 1 -name 'build-*' ! -path "$new_build" -exec rm -r {} +
}

show_logs() {
    journalctl --no-pager --lines "$1" --unit tienlen --unit caddy
}

data_folder() {
    echo "$ROOT/var/lib/tienlen"
}

run_tienlen() {
    runuser -u tienlen -- env --chdir "$(data_folder)" TIENLEN_HOME="$(data_folder)" \
        TIENLEN_DB="$(setting TIENLEN_DB)" "$BUILDS/current/bin/tienlen" "$@"
}
