<?xml version="1.0"?>
<Civ4HandicapInfo>
	<HandicapInfos>
		<HandicapInfo>
			<Type>HANDICAP_SETTLER</Type>
			<Description>TXT_KEY_HANDICAP_SETTLER</Description>
		</HandicapInfo>
		<HandicapInfo>
			<Type>HANDICAP_NOBLE</Type>
			<Description>TXT_KEY_HANDICAP_NOBLE</Description>
		</HandicapInfo>
		<HandicapInfo>
			<Type>HANDICAP_DEITY</Type>
			<Description>TXT_KEY_HANDICAP_DEITY</Description>
		</HandicapInfo>
	</HandicapInfos>
</Civ4HandicapInfo>
