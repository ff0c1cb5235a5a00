#!/bin/sh
# Prints new random secrets.
#   kubectl -n classmesh create secret generic classmesh-secrets --from-env-file=<(sh deploy/secrets.sh)
#   (umask 077; set -C; sh deploy/secrets.sh compose >deploy/.env)
set -eu

for key in owner-token secret-key nats-token database-password s3-access-key s3-secret-key; do
  if [ "${1-}" = compose ]; then key=CLASSMESH_$(echo $key | tr 'a-z-' 'A-Z_'); fi
  value=$(openssl rand -hex 20)
  echo "$key=$value"
done
