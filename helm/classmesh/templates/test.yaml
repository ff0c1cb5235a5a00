{{- $url := printf "- {name: CLASSMESH_URL, value: 'grpc://%s-grpc:8601'}" (include "classmesh.name" .) }}
{{- $env := print $url "\n" (include "classmesh.secret" (list $ "CLASSMESH_TOKEN" "owner-token")) }}
# Signs in and lists lessons: through the gateway, the bus, school, storage and the database.
apiVersion: v1
kind: Pod
metadata:
  {{- include "classmesh.metadata" (list $ "test") | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  restartPolicy: Never
  {{- include "classmesh.task" (dict "root" $ "name" "test" "command" (list "classmesh" "lesson" "list") "uses" list "env" $env) | nindent 2 }}
