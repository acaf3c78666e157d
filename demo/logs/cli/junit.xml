<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="cli" tests="2" failures="0" errors="0" time="0.195" timestamp="2026-12-31T06:54:26">
  <testcase classname="cli" name="1: help" time="0.024"/>
  <testcase classname="cli" name="2: tools" time="0.029"/>
</testsuite></testsuites>
