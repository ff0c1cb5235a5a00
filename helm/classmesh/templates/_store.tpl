{{/* (dict root name values user ports container [config]): an included store, as one pod on one volume. */}}
{{- define "classmesh.store" -}}
{{- $id := list .root .name -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "classmesh.metadata" $id | nindent 2 }}
spec:
  selector:
    {{- include "classmesh.selector" $id | nindent 4 }}
  ports:
    {{- range $name, $port := .ports }}
    - {name: {{ $name }}, port: {{ $port }}}
    {{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "classmesh.metadata" $id | nindent 2 }}
spec:
  serviceName: {{ include "classmesh.name" .root }}-{{ .name }}
  selector:
    matchLabels:
      {{- include "classmesh.selector" $id | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "classmesh.selector" $id | nindent 8 }}
      {{- with .config }}
      annotations:
        checksum/config: {{ sha256sum . }}
      {{- end }}
    spec:
      {{- include "classmesh.pod" (list .root .user .root.Values.defaults) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: {{ .name }}
          {{- include "classmesh.container" (list .root .values.image .values.resources) | nindent 10 }}
          {{- .container | nindent 10 }}
          ports:
            {{- range $name, $port := .ports }}
            - {name: {{ $name }}, containerPort: {{ $port }}}
            {{- end }}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: tmp, mountPath: /tmp}
            {{- if .config }}
            - {name: config, mountPath: /config, readOnly: true}
            {{- end }}
      volumes:
        - name: tmp
          emptyDir: {sizeLimit: 256Mi}
        {{- if .config }}
        - name: config
          configMap: {name: {{ include "classmesh.name" .root }}-{{ .name }}}
        {{- end }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storage.className }}
        storageClassName: {{ . }}
        {{- end }}
        resources:
          requests: {storage: {{ .values.storage.size }}}
{{- with .config }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "classmesh.metadata" $id | nindent 2 }}
data:
  config: |
    {{- trim . | nindent 4 }}
{{- end }}
{{- end }}
