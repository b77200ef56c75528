<?xml version="1.0"?>
<Civ4TraitInfos>
	<TraitInfos>
		<TraitInfo>
			<Type>TRAIT_LONG_WINDED</Type>
			<Description>TXT_KEY_TRAIT_LONG_WINDED</Description>
			<iSummonDuration>1</iSummonDuration>
		</TraitInfo>
		<TraitInfo>
			<Type>TRAIT_THRIFTY</Type>
			<Description>TXT_KEY_TRAIT_THRIFTY</Description>
			<iUpkeepModifier>-25</iUpkeepModifier>
		</TraitInfo>
	</TraitInfos>
</Civ4TraitInfos>
