<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="gem" tilewidth="13" tileheight="11" tilecount="5" columns="5">
 <image source="../../images/gem.png" width="65" height="11"/>
 <tile id="0" type="gem"/>
</tileset>
