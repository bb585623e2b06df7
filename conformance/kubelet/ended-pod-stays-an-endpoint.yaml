title: A Pod that ends without having been Ready stays in its EndpointSlice
nodes: 1
images:
  warm:1: {warmUp: 5}
  cold:1: {warmUp: 3600}
  deaf:1: {ports: [9090]}
  big:1: {pull: 2}
  absent:1: pull-fails
  brief:1: {runsFor: 3}
  faulty:1: {runsFor: 2, exit: 3}
files:
  app.yaml: |
    {"apiVersion":"v1","items":[{"apiVersion":"v1","kind":"Pod","metadata":{"labels":{"app":"a"},"name":"a"},"spec":{"containers":[{"image":"cold:1","lifecycle":{"postStart":{"sleep":{"seconds":2}}},"name":"app","startupProbe":{"failureThreshold":6,"httpGet":{"port":8080},"periodSeconds":2}}],"initContainers":[{"image":"brief:1","name":"prepare"}],"restartPolicy":"Never","terminationGracePeriodSeconds":3}},{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"labels":{"app":"b"},"name":"b"},"spec":{"selector":{"matchLabels":{"app":"b"}},"template":{"metadata":{"labels":{"app":"b"}},"spec":{"containers":[{"envFrom":[{"configMapRef":{"name":"settings","optional":true}}],"image":"warm:1","name":"app"}],"initContainers":[{"image":"proxy:1","name":"proxy","restartPolicy":"Always"},{"image":"faulty:1","name":"prepare"}],"terminationGracePeriodSeconds":3}}}},{"apiVersion":"v1","kind":"Pod","metadata":{"labels":{"app":"c"},"name":"c"},"spec":{"containers":[{"image":"warm:1","name":"app"}],"initContainers":[{"image":"faulty:1","name":"prepare"}],"restartPolicy":"Never","terminationGracePeriodSeconds":3}},{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"labels":{"app":"d"},"name":"d"},"spec":{"selector":{"matchLabels":{"app":"d"}},"template":{"metadata":{"labels":{"app":"d"}},"spec":{"containers":[{"env":[{"name":"MODE","valueFrom":{"configMapKeyRef":{"key":"mode","name":"settings"}}}],"image":"warm:1","name":"app","readinessProbe":{"failureThreshold":6,"httpGet":{"port":8080},"periodSeconds":2}}],"initContainers":[{"image":"proxy:1","name":"proxy","restartPolicy":"Always"}],"terminationGracePeriodSeconds":3}}}},{"apiVersion":"v1","kind":"Service","metadata":{"name":"front"},"spec":{"ports":[{"port":8080}],"selector":{"app":"a"}}}],"kind":"List"}
steps:
  - run: |-
      kubectl apply -f app.yaml && sleep 30 && kubectl get pods -o 'custom-columns=APP:.metadata.labels.app,PHASE:.status.phase,READY:.status.containerStatuses[*].ready,STARTED:.status.containerStatuses[*].started' --no-headers | sort && kubectl get endpointslices -l kubernetes.io/service-name=front -o 'custom-columns=READY:.endpoints[*].conditions.ready' --no-headers
  - run: |-
      kubectl create configmap settings --from-literal=other=on && sleep 60 && kubectl get pods -o 'custom-columns=APP:.metadata.labels.app,PHASE:.status.phase,READY:.status.containerStatuses[*].ready,STARTED:.status.containerStatuses[*].started' --no-headers | sort && kubectl get endpointslices -l kubernetes.io/service-name=front -o 'custom-columns=READY:.endpoints[*].conditions.ready' --no-headers
