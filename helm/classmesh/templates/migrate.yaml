{{- /*
At install this is a plain Job: a hook would run before the included database and the Secret exist.
At upgrade it is a hook, so that a migration that fails stops the rollout.
*/}}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "classmesh.metadata" (list $ "migrate" (.Release.IsUpgrade | ternary "upgrade" "migrate")) | nindent 2 }}
  {{- if .Release.IsUpgrade }}
  annotations:
    helm.sh/hook: pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  {{- end }}
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels:
        {{- include "classmesh.selector" (list $ "migrate") | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- include "classmesh.task" (dict "root" $ "name" "migrate" "command" (list "classmesh" "migrate") "uses" (list "postgres")) | nindent 6 }}
