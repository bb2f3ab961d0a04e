<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="64" tileheight="64" tilecount="8" columns="4">
 <image source="props.png" width="256" height="128"/>
</tileset>
