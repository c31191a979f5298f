; A debug build, in the manner of Visual C++. The program exits with 42.
	TITLE	C:\user's files\sum.c
	.686P
	.model	flat

PUBLIC	_sum@8
_DATA	SEGMENT
count	DD	29
table	DW	3 DUP (1, 2), ?
_DATA	ENDS

_TEXT	SEGMENT
_total$ = -8						; size = 4
_a$ = 8
_b$ = 12
_sum@8	PROC
	push	ebp
	mov	ebp, esp
	sub	esp, 0C0h
	push	edi
	lea	edi, [ebp-0C0h]
	mov	ecx, 30h
	mov	eax, 0CCCCCCCCh
	rep stos dword ptr es:[edi]
	mov	eax, DWORD PTR _a$[ebp]
	add	eax, DWORD PTR _b$[ebp]
	mov	DWORD PTR _total$[ebp], eax
	cmp	byte ptr [ebp-0Ch], 0CCh
	jz	SHORT $LN1@sum
	xor	eax, eax
$LN1@sum:
	pop	edi
	leave
	ret	8
_sum@8	ENDP

_a$ = 10
_start	PROC
	inc	count
	mov	esi, OFFSET FLAT:table
	movzx	eax, WORD PTR [esi+_a$]
	add	eax, LATER
	push	eax
	push	count
	call	_sum@8
	mov	ebx, eax
	mov	eax, 1
	int	80h
_start	ENDP
_TEXT	ENDS
LATER	EQU	10
END
