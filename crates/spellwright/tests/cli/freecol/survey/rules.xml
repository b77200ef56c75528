<?xml version="1.0" encoding="UTF-8"?>
<freecol-specification id="tiny" version="0.200">
  <goods-types>
    <goods-type id="model.goods.food"/>
    <goods-type id="model.goods.grain"/>
    <goods-type id="model.goods.fish"/>
    <goods-type id="model.goods.ore"/>
    <goods-type id="model.goods.furs"/>
  </goods-types>
  <unit-types>
    <unit-type id="model.unit.freeColonist"/>
    <unit-type id="model.unit.veteranSoldier"/>
    <unit-type id="model.unit.caravel"/>
    <unit-type id="model.unit.galleon"/>
  </unit-types>
  <roles>
    <role id="model.role.default"/>
    <role id="model.role.soldier"/>
    <role id="model.role.dragoon"/>
  </roles>
  <tile-types>
    <tile-type id="model.tile.meadow">
      <production unattended="true">
        <output goods-type="model.goods.grain" value="3"/>
        <output goods-type="model.goods.furs" value="1"/>
      </production>
      <production><output goods-type="model.goods.grain" value="4"/></production>
      <production><output goods-type="model.goods.ore" value="1"/></production>
    </tile-type>
    <tile-type id="model.tile.saltFlat">
      <production unattended="true" production-level="veryHigh">
        <output goods-type="model.goods.grain" value="2"/>
      </production>
      <production unattended="true" production-level="veryLow">
        <output goods-type="model.goods.grain" value="0"/>
      </production>
      <production unattended="true"><output goods-type="model.goods.grain" value="1"/></production>
    </tile-type>
    <tile-type id="model.tile.lagoon">
      <production><output goods-type="model.goods.fish" value="2"/></production>
    </tile-type>
  </tile-types>
  <european-nation-types>
    <european-nation-type id="model.nationType.default">
      <unit id="soldier" type="model.unit.freeColonist" role="model.role.soldier"/>
      <unit id="soldier" type="model.unit.veteranSoldier" role="model.role.soldier" expert-starting-units="true"/>
      <unit id="ship" type="model.unit.caravel"/>
      <settlement id="model.settlement.colony"/>
    </european-nation-type>
    <european-nation-type id="model.nationType.trade" extends="model.nationType.default"/>
  </european-nation-types>
  <nations>
    <nation id="model.nation.dutch" nation-type="model.nationType.trade" selectable="true"/>
  </nations>
  <options>
    <optionGroup id="difficultyLevels" recursive="false">
      <optionGroup id="model.difficulty.veryEasy">
        <stringOption id="model.option.tileProduction" value="veryHigh"/>
        <booleanOption id="model.option.expertStartingUnits" value="true"/>
      </optionGroup>
      <optionGroup id="model.difficulty.easy">
        <stringOption id="model.option.tileProduction" value="high"/>
        <booleanOption id="model.option.expertStartingUnits" value="true"/>
      </optionGroup>
      <optionGroup id="model.difficulty.medium">
        <stringOption id="model.option.tileProduction" value="medium"/>
        <booleanOption id="model.option.expertStartingUnits" value="false"/>
      </optionGroup>
      <optionGroup id="model.difficulty.hard">
        <stringOption id="model.option.tileProduction" value="low"/>
        <booleanOption id="model.option.expertStartingUnits" value="false"/>
      </optionGroup>
      <optionGroup id="model.difficulty.veryHard">
        <stringOption id="model.option.tileProduction" value="veryLow"/>
        <booleanOption id="model.option.expertStartingUnits" value="false"/>
      </optionGroup>
      <optionGroup id="model.difficulty.custom">
        <stringOption id="model.option.tileProduction" value="veryLow"/>
        <booleanOption id="model.option.expertStartingUnits" value="false"/>
      </optionGroup>
    </optionGroup>
  </options>
</freecol-specification>
