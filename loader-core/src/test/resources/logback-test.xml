<configuration>
  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger %msg%n%ex{8}</pattern>
    </encoder>
  </appender>
  <root level="info">
    <appender-ref ref="out"/>
  </root>
</configuration>
