set -eu
cluster=/data/cluster
if [ ! -d $cluster ]; then
  # Made aside, so that a first start that is cut short leaves nothing half made.
  rm -rf $cluster.new
  printenv PASSWORD >/tmp/password
  initdb -D $cluster.new -U classmesh --pwfile /tmp/password -A scram-sha-256 -E UTF8 --locale C.UTF-8
  rm /tmp/password
  echo 'CREATE DATABASE classmesh' | postgres --single -D $cluster.new -c exit_on_error=on postgres
  echo 'host all all all scram-sha-256' >>$cluster.new/pg_hba.conf
  mv $cluster.new $cluster
fi
# Mounting a volume can open it to the group, which PostgreSQL refuses.
chmod 700 $cluster
exec postgres -D $cluster -h 0.0.0.0 -c unix_socket_directories=/tmp -c max_connections=200
