{{- if not .Values.secrets.existingSecret }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (include "classmesh.name" .)).data | default dict }}
{{- /* Whether the chart may choose each: it cannot know the password of a store that is not its own. */}}
{{- $ours := dict "owner-token" true "secret-key" true "nats-token" .Values.nats.included "database-password" .Values.postgres.included "s3-access-key" .Values.s3.included "s3-secret-key" .Values.s3.included }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "classmesh.metadata" (list $ "") | nindent 2 }}
  annotations:
    # The volumes outlive the release, and are of no use without it.
    helm.sh/resource-policy: keep
data:
  {{- range $key, $chosen := $ours }}
  {{- if not (or $chosen (hasKey $.Values.secrets.from $key)) }}
  {{- fail (printf "Your own store needs its %s. Set secrets.existingSecret, or secrets.from.%s." $key $key) }}
  {{- end }}
  {{ $key }}: {{ get $kept $key | default (randAlphaNum 40 | b64enc) }}
  {{- end }}
{{- end }}
