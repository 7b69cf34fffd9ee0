databaseChangeLog: []
