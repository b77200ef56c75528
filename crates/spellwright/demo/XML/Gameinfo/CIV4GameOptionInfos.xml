<?xml version="1.0"?>
<Civ4GameOptionInfos>
	<GameOptionInfos>
		<GameOptionInfo>
			<Type>GAMEOPTION_NO_BARBARIANS</Type>
			<Description>TXT_KEY_GAMEOPTION_NO_BARBARIANS</Description>
			<bVisible>1</bVisible>
		</GameOptionInfo>
		<GameOptionInfo>
			<Type>GAMEOPTION_NO_WORLD_SPELLS</Type>
			<Description>TXT_KEY_GAMEOPTION_NO_WORLD_SPELLS</Description>
			<bVisible>1</bVisible>
		</GameOptionInfo>
	</GameOptionInfos>
</Civ4GameOptionInfos>
