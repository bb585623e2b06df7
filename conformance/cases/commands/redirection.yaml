title: What a command prints can go to a file, which later commands read
steps:
  - run: kubectl create configmap a --from-literal=k=v --dry-run=client -o yaml > both.yaml
  - run: echo --- >> both.yaml; kubectl create configmap b --dry-run=client -o yaml >>both.yaml; cat both.yaml
  - run: kubectl apply -f both.yaml
  - run: echo one > 'my notes' && echo two 1>> ./'my notes' && wc -l < 'my notes'
  - run: kubectl get configmap a missing -o name > out 2> err; echo out; cat out; echo err; cat err
  - run: kubectl get configmap missing > out 2>&1; cat out
  - run: kubectl get configmap missing 2>&1 > out; wc -l < out
  - run: kubectl get configmap missing &> all; kubectl get configmap gone &>> all; kubectl get configmap lost 2>> all; cat all
  - run: echo aside >&2
  - run: cat all > all; wc -l < all
  - run: echo piped > out | wc -l; > out; wc -l < out
  - run: echo -n '$(kubectl get configmaps)' > script && kubectl create configmap c --from-file=script -o jsonpath='{.data}'
