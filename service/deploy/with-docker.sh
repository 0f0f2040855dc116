# shellcheck shell=bash
# The steps of deploy.sh, in containers.

compose() {
    docker compose --file "$HERE/compose.yaml" "$@"
}

install_tools() {
    if ! command -v docker >/dev/null; then
        apt-get update -qq
        # Ubuntu's docker-compose is the old version 1, and Debian has no docker-compose-v2.
        local plugin=docker-compose
        [[ $(apt-cache show docker-compose-v2 2>/dev/null) != Package:* ]] || plugin=docker-compose-v2
        apt_install docker.io "$plugin"
    fi
    docker compose version >/dev/null 2>&1 ||
        fail "'docker compose' does not work here. Install its version 2, or add --systemd."
}

build() {
    compose build --pull tienlen
    [[ $proxy == own ]] || compose pull --quiet caddy
}

start() {
    local services=(tienlen)
    [[ $proxy == own ]] || services+=(caddy)
    # Compose would not notice a change to the Caddyfile.
    compose up --detach --force-recreate "${services[@]}"
}

stop() {
    compose stop
}

remove_old_builds() {
    docker image prune --force --filter label=com.docker.compose.project=tienlen >/dev/null
}

show_logs() {
    compose logs --tail "$1"
}

data_folder() {
    docker volume inspect --format '{{.Mountpoint}}' tienlen_data
}

# In a container of its own, so that it also works while the server is down.
run_tienlen() {
    compose --progress quiet run --rm --no-deps -T tienlen "$@" </dev/null
}
