title: The baseline level refuses what reaches into the node
nodes: 1
files:
  app.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
      labels:
        pod-security.kubernetes.io/enforce: baseline
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: plain
    spec:
      containers:
      - name: app
        image: web:1
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: host
    spec:
      hostNetwork: true
      hostPID: true
      hostIPC: true
      containers:
      - name: app
        image: web:1
        ports:
        - containerPort: 80
        - containerPort: 443
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: privileged
    spec:
      volumes:
      - name: root
        hostPath:
          path: /
      - name: logs
        hostPath:
          path: /var/log
      containers:
      - name: app
        image: web:1
        securityContext:
          privileged: true
      - name: second
        image: web:1
        securityContext:
          privileged: true
          capabilities:
            add:
            - SYS_ADMIN
            - CHOWN
            - NET_ADMIN
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: profiles
    spec:
      securityContext:
        seccompProfile:
          type: Unconfined
        seLinuxOptions:
          role: admin
        sysctls:
        - name: kernel.msgmax
          value: '1'
        - name: net.ipv4.tcp_syncookies
          value: '1'
      containers:
      - name: app
        image: web:1
        securityContext:
          seccompProfile:
            type: Unconfined
          appArmorProfile:
            type: Unconfined
          seLinuxOptions:
            type: spc_t
            user: root
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: proc
    spec:
      hostUsers: false
      containers:
      - name: app
        image: web:1
        securityContext:
          procMount: Unmasked
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: probe-host
    spec:
      containers:
      - name: app
        image: web:1
        livenessProbe:
          httpGet:
            host: node.example
            port: 80
        lifecycle:
          preStop:
            httpGet:
              host: other.example
              port: 80
    ---
    apiVersion: v1
    kind: Pod
    metadata:
      name: annotated
      annotations:
        container.apparmor.security.beta.kubernetes.io/app: unconfined
    spec:
      containers:
      - name: app
        image: web:1
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - name: app
            image: web:1
            ports:
            - containerPort: 80
              hostPort: 8080
steps:
- run: kubectl apply -f app.yaml
- run: kubectl apply -f pods.yaml -n shop
- run: kubectl apply -f web.yaml -n shop
- run: kubectl get pods -n shop
