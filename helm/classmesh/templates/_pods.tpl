{{/* (list $ USER POD): what every pod has. POD holds values shaped like `defaults`. */}}
{{- define "classmesh.pod" -}}
{{- $root := first . -}}
serviceAccountName: {{ include "classmesh.name" $root }}
automountServiceAccountToken: false
{{- /* A Service's link variables, such as CLASSMESH_NATS_PORT, would mix with our settings. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  seccompProfile: {type: RuntimeDefault}
  fsGroupChangePolicy: OnRootMismatch
  {{- range $field, $id := index . 1 }}
  {{ $field }}: {{ int64 $id }}
  {{- end }}
{{- with $root.Values.imagePullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field, $value := pick (last .) "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ dict $field $value | toYaml }}
{{- end }}
{{- end }}
{{- end }}

{{/* (list $ IMAGE RESOURCES): what every container has. */}}
{{- define "classmesh.container" -}}
{{- $root := first . }}{{ $image := index . 1 -}}
image: {{ print $image.repository ":" ($image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $root.Values.imagePullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
terminationMessagePolicy: FallbackToLogsOnError
resources:
  {{- toYaml (last .) | nindent 2 }}
{{- end }}

{{/* (list $ USES POD) */}}
{{- define "classmesh.mounts" -}}
- {name: tmp, mountPath: /tmp}
{{- $models := (first .).Values.localModels }}
{{- if and (has "cache" (index . 1)) (not $models.inImage) }}
- {name: cache, mountPath: /cache, readOnly: {{ not (empty $models.existingClaim) }}}
{{- end }}
{{- with (last .).extraVolumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* (list $ USES POD) */}}
{{- define "classmesh.volumes" -}}
- name: tmp
  emptyDir: {sizeLimit: {{ (last .).tmpSize }}}
{{- $models := (first .).Values.localModels }}
{{- if and (has "cache" (index . 1)) (not $models.inImage) }}
- name: cache
  {{- if $models.existingClaim }}
  persistentVolumeClaim: {claimName: {{ $models.existingClaim }}, readOnly: true}
  {{- else }}
  emptyDir: {sizeLimit: {{ $models.cacheSize }}}
  {{- end }}
{{- end }}
{{- with (last .).extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* (dict root name command uses [env] [tmpSize]): the pod of a one-off command. */}}
{{- define "classmesh.task" -}}
{{- $values := .root.Values -}}
{{- $pod := merge (pick . "tmpSize") $values.defaults -}}
{{ include "classmesh.pod" (list .root $values.podUser $pod) }}
containers:
  - name: {{ .name }}
    {{- include "classmesh.container" (list .root $values.image $values.tasks.resources) | nindent 4 }}
    command: {{ toJson .command }}
    env:
      {{- include "classmesh.env" (list .root .uses $pod) | nindent 6 }}
      {{- with .env }}{{ . | nindent 6 }}{{ end }}
    volumeMounts:
      {{- include "classmesh.mounts" (list .root .uses $pod) | nindent 6 }}
volumes:
  {{- include "classmesh.volumes" (list .root .uses $pod) | nindent 2 }}
{{- end }}
