# For a school's own stores, whose addresses here are examples. Put yours in
# helm/classmesh/values-production.yaml and run `make manifests`, or patch them below.
# It holds no secret. Write the output of deploy/secrets.sh to a file, put in your stores' own, and:
#   kubectl create namespace classmesh
#   kubectl -n classmesh create secret generic classmesh-secrets --from-env-file=FILE
#   kubectl apply -k deploy/k8s/production
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [classmesh.yaml]
