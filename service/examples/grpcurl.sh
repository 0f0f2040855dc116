#!/bin/sh
# A whole deal with grpcurl, which learns the proto from the server itself.
# Usage: sh grpcurl.sh [HOST:PORT]
set -eu
address=${1:-127.0.0.1:50051}
token=

# call METHOD JSON: prints the reply on one line.
call() {
  reply=$(grpcurl -plaintext -H "authorization: Bearer $token" -d "$2" \
    "$address" "tienlen.v1.GameService/$1")
  printf '%s\n' "$reply" | sed 's/^ *//' | tr -d '\n'
}

# field NAME JSON: prints the value of a string field. JSON writes 64-bit numbers as strings too.
field() {
  printf '%s\n' "$2" | sed "s/.*\"$1\": *\"\([^\"]*\)\".*/\1/"
}

echo "1. What is there?"
grpcurl -plaintext "$address" list tienlen.v1.GameService

echo "2. Open a table. The reply has its id, the token that holds your seat, and your hand."
table=$(call CreateTable '{"name": "grpcurl", "start": {"seed": "42"}}')
id=$(field table_id "$table")
token=$(field token "$table")

echo "3. Try to pass on the lead. The refusal has a status, a code and a reason."
grpcurl -plaintext -H "authorization: Bearer $token" \
  -d '{"table_id": "'"$id"'", "turn_id": 1, "move": {"pass": {}}}' \
  "$address" tienlen.v1.GameService/Play 2>&1 || true

echo "4. Play the best hint until the deal is over. Each reply has the bots' answers."
while [ "$(field phase "$table")" = PHASE_PLAYING ]; do
  hints=$(call GetHints '{"table_id": "'"$id"'"}')
  move=$(printf '%s\n' "$hints" | sed 's/{"moves": *\[\([^}]*}}\).*/\1/')
  echo "$move"
  turn=$(field turn_id "$table")
  table=$(call Play '{"table_id": "'"$id"'", "turn_id": '"$turn"', "move": '"$move"'}')
done

echo "5. Fetch the record, which tienlen replay runs."
record=$(call GetRecord '{"table_id": "'"$id"'"}')
printf '%b' "$(field text "$record")"
