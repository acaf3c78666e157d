<?xml version="1.0" encoding="UTF-8"?><testsuites><testsuite name="cli" tests="2" failures="0" errors="0" time="0.157" timestamp="2026-12-29T18:27:40">
  <testcase classname="cli" name="1: help" time="0.015"/>
  <testcase classname="cli" name="2: tools" time="0.030"/>
</testsuite></testsuites>
