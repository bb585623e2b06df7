title: Each way of naming configuration fails in its own words, unless it is optional
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
    data:
      mode: fast
    ---
    apiVersion: v1
    kind: Secret
    metadata:
      name: login
    stringData:
      user: a
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: env-from
    spec:
      containers:
      - name: app
        image: web:1
        envFrom:
        - secretRef:
            name: absent
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: secret-key
    spec:
      containers:
      - name: app
        image: web:1
        env:
        - name: P
          valueFrom:
            secretKeyRef:
              name: login
              key: password
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: optional
    spec:
      volumes:
      - name: conf
        configMap:
          name: absent
          optional: true
      containers:
      - name: app
        image: web:1
        envFrom:
        - configMapRef:
            name: absent
            optional: true
        env:
        - name: P
          valueFrom:
            secretKeyRef:
              name: login
              key: password
              optional: true
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: map-item
    spec:
      volumes:
      - name: conf
        configMap:
          name: settings
          items:
          - key: other
            path: other
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: secret-item
    spec:
      volumes:
      - name: conf
        secret:
          secretName: login
          items:
          - key: other
            path: other
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: projected
    spec:
      volumes:
      - name: conf
        projected:
          sources:
          - configMap:
              name: absent
          - secret:
              name: absent
      containers:
      - name: app
        image: web:1
        volumeMounts:
        - name: conf
          mountPath: /conf
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: unmounted
    spec:
      volumes:
      - name: conf
        configMap:
          name: absent
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: init-env
    spec:
      initContainers:
      - name: setup
        image: setup:1
        envFrom:
        - configMapRef:
            name: absent
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
    spec:
      containers:
      - name: app
        image: web:1
        envFrom:
        - configMapRef:
            name: absent
      - name: other
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: pull-secret
    spec:
      imagePullSecrets:
      - name: absent
      containers:
      - name: app
        image: web:1
steps:
- run: kubectl apply -f app.yaml && sleep 14 && kubectl get pods && kubectl get events --field-selector type=Warning,involvedObject.kind=Pod -o custom-columns=POD:.involvedObject.name,REASON:.reason,MESSAGE:.message --no-headers | sort && kubectl get pods --no-headers -o 'custom-columns=NAME:.metadata.name,PHASE:.status.phase'
