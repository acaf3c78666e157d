<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="granite" tests="6" failures="0" errors="0" time="0.300" timestamp="2026-12-31T06:54:25">
  <testcase classname="granite" name="1: ask turn on the living room light" time="0.039"/>
  <testcase classname="granite" name="2: ask 关掉客厅的灯" time="0.027"/>
  <testcase classname="granite" name="3: ask 打开厨房空调" time="0.032"/>
  <testcase classname="granite" name="4: ask set the bedroom to 22 degrees" time="0.026"/>
  <testcase classname="granite" name="5: say turn on the kitchen light" time="0.025"/>
  <testcase classname="granite" name="6: ask turn it off" time="0.029"/>
</testsuite></testsuites>
