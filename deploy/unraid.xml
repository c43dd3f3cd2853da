<?xml version="1.0"?>
<Container version="2">
  <Name>village</Name>
  <Repository>village</Repository>
  <Network>bridge</Network>
  <Privileged>false</Privileged>
  <Overview>Your home server as a toy island. Build the image first. The container's log has a link that signs you in.</Overview>
  <Category>Status:Beta Tools:System</Category>
  <WebUI>http://[IP]:[PORT:8420]/</WebUI>
  <ExtraParams>--user 99:100 --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges</ExtraParams>
  <Config Name="Port" Target="8420" Default="8420" Mode="tcp" Type="Port" Display="always" Required="true" Mask="false" Description="The page and the API.">8420</Config>
  <Config Name="Data" Target="/data" Default="/mnt/user/appdata/village" Mode="rw" Type="Path" Display="always" Required="true" Mask="false" Description="The database, village.toml and your souls.">/mnt/user/appdata/village</Config>
  <Config Name="Docker proxy" Target="VILLAGE_DOCKER" Default="" Mode="" Type="Variable" Display="always" Required="false" Mask="false" Description="Such as tcp://socket-proxy:2375, on a network that both are in. Left empty, it can be set in Settings."/>
</Container>
