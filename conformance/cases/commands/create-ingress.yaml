title: An Ingress is made from rules of the form that kubectl takes
steps:
  - run: kubectl create ingress a --class=nginx --rule='foo.com/bar*=svc:80,tls=cert' --rule=foo.com/x=b:http --rule='*.b.com/=c:1,tls' --rule=/y=c:2 --annotation=a=b --default-backend=d:web --dry-run=client -o yaml
  - run: kubectl create ing a --rule='/=a:1,tls' --rule='/*=a:1,tls=s' --rule='x.com/=a:1,tls=s' --rule='y.com/=a:1,tls=s' --rule='y.com/z=a:1,tls=s' --dry-run=client -o yaml
  - run: kubectl create ingress a --rule='/=a:1,tls' --dry-run=client -o yaml
  - run: kubectl create ingress shop --rule='shop.example.com/*=web:80'
  - run: kubectl create ingress shop --rule='shop.example.com/*=web:80'
  - run: kubectl create ingress other --default-backend=web:80 --dry-run=server
  - run: |-
      kubectl create ingress a ; kubectl create ingress a --rule=foo.com=a:1; kubectl create ingress a --rule=foo.com/=a; kubectl create ingress a --default-backend=a; kubectl create ingress a --rule=/=a:1 --annotation=a; kubectl create ingress a --rule=/=a:1 b; kubectl create ingress a --rule=/=a:
  - run: kubectl create ingress a --rule=UPPER/=a:1
