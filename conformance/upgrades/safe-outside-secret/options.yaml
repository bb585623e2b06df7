outside: |
  apiVersion: v1
  kind: Secret
  metadata: {name: database}
  stringData: {password: example}
  ---
  apiVersion: v1
  kind: Secret
  metadata: {name: licence}
  stringData: {key: example}
