<!-- These tests make mods fail by the thousand, so the log would only bury their results. -->
<configuration>
  <root level="off"/>
</configuration>
