title: A quota on compute needs every Pod to state its requests, and counts other objects too
files:
  small.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: small
    spec:
      containers:
        - name: app
          image: nginx:1.27
          resources:
            requests:
              cpu: 600m
              memory: 256Mi
            limits:
              memory: 512Mi
  second.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: second
    spec:
      containers:
        - name: app
          image: nginx:1.27
          resources:
            requests:
              cpu: 600m
              memory: 256Mi
            limits:
              memory: 1Gi
steps:
  - run: kubectl create quota compute --hard=requests.cpu=1,memory=1Gi,limits.memory=1Gi,configmaps=2,count/deployments.apps=0,services.nodeports=0
  - run: kubectl run bare --image=nginx
  - run: kubectl apply -f small.yaml
  - run: kubectl apply -f second.yaml
  - run: kubectl create configmap a
  - run: kubectl create configmap b
  - run: kubectl create deployment web --image=nginx
  - run: kubectl create service nodeport web --tcp=80
  - run: kubectl get quota
  - run: kubectl delete pod small
  - run: kubectl apply -f second.yaml
  - run: kubectl create quota odd --hard=gpus=1
  - run: kubectl create quota idle --hard=pods=1 --scopes=BestEffort
