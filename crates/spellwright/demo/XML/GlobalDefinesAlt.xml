<?xml version="1.0"?>
<Civ4Defines>
	<!-- A unit resists on this percentage plus 5 for each of its levels, kept between MIN and MAX. -->
	<Define>
		<DefineName>SPELL_RESIST_CHANCE_BASE</DefineName>
		<iDefineIntVal>15</iDefineIntVal>
	</Define>
	<Define>
		<DefineName>SPELL_RESIST_CHANCE_MIN</DefineName>
		<iDefineIntVal>5</iDefineIntVal>
	</Define>
	<Define>
		<DefineName>SPELL_RESIST_CHANCE_MAX</DefineName>
		<iDefineIntVal>95</iDefineIntVal>
	</Define>
	<Define>
		<DefineName>STANDARD_HANDICAP</DefineName>
		<DefineTextVal>HANDICAP_NOBLE</DefineTextVal>
	</Define>
	<Define>
		<DefineName>BARBARIAN_CIVILIZATION</DefineName>
		<DefineTextVal>CIVILIZATION_BARBARIAN</DefineTextVal>
	</Define>
	<Define>
		<DefineName>BARBARIAN_LEADER</DefineName>
		<DefineTextVal>LEADER_BARBARIAN</DefineTextVal>
	</Define>
</Civ4Defines>
