<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="cli" tests="2" failures="0" errors="0" time="0.315" timestamp="2026-12-26T09:38:04">
  <testcase classname="cli" name="1: help" time="0.038"/>
  <testcase classname="cli" name="2: tools" time="0.033"/>
</testsuite></testsuites>
