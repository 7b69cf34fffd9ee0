<configuration>
  <appender name="err" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level [%logger{0}] %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="org.apache" level="off"/>
  <root level="info">
    <appender-ref ref="err"/>
  </root>
</configuration>
