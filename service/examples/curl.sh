#!/bin/sh
# A whole deal with curl, against `tienlen serve --http-port 8080`.
# Usage: sh curl.sh [URL]
set -eu
url=${1:-http://127.0.0.1:8080}
token=

# call METHOD JSON: prints the reply, which is one line.
call() {
  curl -sS -H 'content-type: application/json' -H "authorization: Bearer $token" \
    -H 'accept-language: en' -d "$2" "$url/tienlen.v1.GameService/$1"
  echo
}

# field NAME JSON: prints the last value of a string field. 64-bit numbers are strings too.
field() {
  printf '%s\n' "$2" | sed "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/"
}

echo "1. Open a table. The reply has its id, the token that holds your seat, and your hand."
table=$(call CreateTable '{"name": "curl", "start": {"seed": "42"}}')
id=$(field tableId "$table")
token=$(field token "$table")

echo "2. Try to pass on the lead. The refusal has a message, and a stable reason in its details."
call Play '{"tableId": "'"$id"'", "turnId": 1, "move": {"pass": {}}}'

echo "3. Play the best hint until the deal is over. Each reply tells the bots' answers in words."
while [ "$(field phase "$table")" = PHASE_PLAYING ]; do
  move=$(call GetHints '{"tableId": "'"$id"'"}' | sed 's/{"moves":\[\([^}]*}}\).*/\1/')
  turn=$(field turnId "$table")
  table=$(call Play '{"tableId": "'"$id"'", "turnId": '"$turn"', "move": '"$move"'}')
  printf '%s\n' "$table" | grep -o '"text":"[^"]*' | cut -d '"' -f 4
done

echo "4. Fetch the record, which tienlen replay runs."
record=$(call GetRecord '{"tableId": "'"$id"'"}')
printf '%b' "$(field text "$record")"
