images:
  api:2: crashes
  db:2: pull-fails
  web:2: never-ready
