{{- define "classmesh.postgres" -}}
command: [sh, /config/config]
env:
  {{- include "classmesh.secret" (list . "PASSWORD" "database-password") | nindent 2 }}
{{- /* No liveness probe: killing a database that is recovering only makes it start again. */}}
readinessProbe:
  exec:
    command: [pg_isready, --host, /tmp, --username, classmesh]
  periodSeconds: 3
  timeoutSeconds: 5
{{- /* On SIGTERM it would wait for every pooled connection to close. */}}
lifecycle:
  preStop:
    exec:
      command: [pg_ctl, stop, --pgdata, /data/cluster, --mode, fast, --no-wait]
{{- end }}
{{- if .Values.postgres.included }}
{{ include "classmesh.store" (dict "root" $ "name" "postgres" "values" .Values.postgres "user" .Values.postgres.podUser "ports" (dict "client" 5432) "container" (include "classmesh.postgres" .) "config" (.Files.Get "files/postgres.sh")) }}
{{- end }}
