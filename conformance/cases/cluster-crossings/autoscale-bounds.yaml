title: An autoscaler brings its target within bounds, and leaves one at zero alone
steps:
  - run: kubectl create deployment web --image=nginx --replicas=6
  - run: kubectl autoscale deployment web --min=2 --max=4 --cpu=50%
  - run: sleep 17
  - run: kubectl create deployment idle --image=nginx --replicas=0
  - run: kubectl autoscale deployment idle --max=3
  - run: sleep 17
  - run: kubectl autoscale deployment web --name=old --max=4 --cpu-percent=60 --dry-run=client
  - run: kubectl autoscale deployment web --name=big --max=4 --cpu=500m --memory=70%
  - run: kubectl autoscale deployment web
  - run: kubectl autoscale deployment web --min=5 --max=2
  - run: kubectl create cronjob a --image=x --schedule='61 * * * *'
  - run: kubectl create cronjob a --image=x --schedule='* * * foo *'
  - run: kubectl create cronjob a --image=x --schedule='*/0 * * * *'
  - run: kubectl create cronjob a --image=x --schedule=@often
