apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "classmesh.metadata" (list $ "") | nindent 2 }}
automountServiceAccountToken: false
