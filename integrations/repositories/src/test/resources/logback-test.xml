<configuration>
  <root level="info"/>
</configuration>
